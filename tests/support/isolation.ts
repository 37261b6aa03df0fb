// Refuses to go on outside the namespace that scripts/e2e makes.
import { networkInterfaces } from "node:os";

export function isolation(): { worlds: string; output: string } {
  const { E2E_WORLDS: worlds, E2E_OUTPUT: output } = process.env;
  const offline = Object.keys(networkInterfaces()).join() === "lo";
  if (!worlds || !output || !offline || process.getuid?.() === 0) {
    throw new Error("These tests run unprivileged and offline. Start them with scripts/e2e.");
  }
  return { worlds, output };
}
