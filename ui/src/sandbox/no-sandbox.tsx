/** Says so where a level asks for a sandbox and there is none. */
import type { Sandboxing } from "@/api/types";
import { Notice } from "@/components/notice";

export function NoSandbox({ sandbox, title }: { sandbox: Sandboxing | null | undefined; title: string }) {
  if (sandbox?.kind !== "unavailable") return null;
  return (
    <Notice level="warning" title={title}>
      {`${sandbox.reason}\n${sandbox.remedy}`}
    </Notice>
  );
}
