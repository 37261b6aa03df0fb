// Takes pictures of the window, apart from the test suites: scripts/e2e -c browser/pictures
import { defineConfig } from "@playwright/test";
import suites from "../../playwright.config.ts";

export default defineConfig({
  ...suites,
  testMatch: "*.pictures.ts",
  timeout: 600_000,
  projects: [{ use: suites.projects?.find(({ name }) => name === "browser")?.use ?? {} }],
});
