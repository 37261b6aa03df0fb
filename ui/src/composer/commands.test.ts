import { expect, test } from "vitest";
import { completion, isCommand } from "./commands";

test.each([
  ["/", "/automation"],
  ["/AUTO", "/automation"],
  ["/c", "/create-automation"],
  ["", undefined],
  ["/etc", undefined],
  ["/automation ", undefined],
])("%j completes to %j", (text, command) => {
  expect(completion(text)).toBe(command);
});

test("only a whole first word is a command", () => {
  expect([" /automation: daily", "/create-automation\nx"].map(isCommand)).toEqual([true, true]);
  expect(["/automations/list.ts is broken", "use /automation"].map(isCommand)).toEqual([false, false]);
});
