import { expect, test } from "vitest";
import { withoutFence } from "./terminal";

test.each([
  ["```console\n2 passed\n```\n", "2 passed"],
  ["````\n```js\nf()\n```\n````", "```js\nf()\n```"],
])("a fence around the whole output is dropped: %j", (text, output) => {
  expect(withoutFence(text)).toBe(output);
});

test.each(["2 passed", "See:\n```\nf()\n```", "```\none\n```\nand\n```\ntwo\n```", "```\ncut short"])(
  "other output stays as it is: %j",
  (text) => {
    expect(withoutFence(text)).toBe(text);
  },
);
