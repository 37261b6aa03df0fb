import { expect, test } from "vitest";
import { dollars, headline, slotNote } from "./run";

test("the reason for a failure comes before what the agent claimed", () => {
  const reason = { code: "timeout", message: "stopped at its limit", hint: null } as const;
  expect(headline({ reason, summary: "All done!", agent: "claude" })).toBe("Stopped at its limit");
});

test("an agent's headline loses its Markdown, and a script's stays as printed", () => {
  const summary = "\n## Fixed **two** tests in `cart`\nMore.";
  expect(headline({ reason: null, summary, agent: "claude" })).toBe("Fixed two tests in cart");
  expect(headline({ reason: null, summary: "- **/*.ts", agent: null })).toBe("- **/*.ts");
});

test("a headline has no colours, and only the last state of a progress bar", () => {
  expect(headline({ reason: null, summary: "10%\r\u001b[32m100%\u001b[0m\r\n", agent: null })).toBe("100%");
});

test("a run says so when it is not one slot on time", () => {
  expect(slotNote({ slots: 1, late: false, status: "succeeded" })).toBeNull();
  expect(slotNote({ slots: 1, late: true, status: "succeeded" })).toBe("Started late");
  expect(slotNote({ slots: 3, late: true, status: "succeeded" })).toBe("Stands for 3 due times");
  expect(slotNote({ slots: 1200, late: false, status: "skipped" })).toBe("Covers 1,200 due times");
});

test("a small cost does not look free", () => {
  expect([0, 0.001, 1.239].map(dollars)).toEqual(["$0.00", "under $0.01", "$1.24"]);
});
