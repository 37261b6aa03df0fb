import { expect, test } from "vitest";
import { mentionAt } from "./mention";

const NAMES = ["aws", "github", "gitlab"];

test.each<[string, string[] | undefined]>([
  ["#|", NAMES],
  ["See (#Git|) now", ["github", "gitlab"]],
  ["See #github|", undefined],
  ["See #gi|thub", undefined],
  ["Fix #12|", undefined],
  ["page#g|", undefined],
  ["# |", undefined],
])("at the bar in %j, the offer is %j", (marked, matches) => {
  expect(mentionAt(marked.replace("|", ""), marked.indexOf("|"), NAMES)?.matches).toEqual(matches);
});
