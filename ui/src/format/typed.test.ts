import { expect, test } from "vitest";
import { commandWords, folderPath } from "./typed";

test("a pasted path loses the quotes around it, and no others", () => {
  expect(folderPath(' "/code/my app" ', "path")).toBe("/code/my app");
  expect(folderPath("/code/it's", "path")).toBe("/code/it's");
});

test("a command is split as a shell would, with nothing expanded", () => {
  expect(commandWords(`"/opt/my agent" acp '$HOME' *`, "command")).toEqual([
    "/opt/my agent",
    "acp",
    "$HOME",
    "*",
  ]);
});

test("an open quote in a command is refused", () => {
  expect(() => commandWords('agent "acp', "command")).toThrow("A quote is not closed");
});
