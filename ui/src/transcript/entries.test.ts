import { expect, test } from "vitest";
import type { Entry, EntryBody, OutputSource } from "@/api/types";
import { toRows, upsert } from "./entries";

function entry(id: number, body: EntryBody, revision = 0): Entry {
  return { id, run_id: "run", thread_id: null, at: "2026-06-10T12:00:00Z", revision, body };
}

const said = (id: number, text: string, revision = 0) => entry(id, { kind: "message", text }, revision);
const printed = (id: number, text: string, source: OutputSource = "script") =>
  entry(id, { kind: "output", source, text });
const texts = (entries: Entry[]) =>
  toRows(entries).map(({ entry: { body } }) => ("text" in body ? body.text : null));

test("entries are in order, however they arrive", () => {
  const entries = upsert([said(10, "c")], [said(9, "b"), said(2, "a")]);
  expect(texts(entries)).toEqual(["a", "b", "c"]);
});

test("a page that was read before an event does not undo it", () => {
  const [early, late] = [said(1, "Hel", 1), said(1, "Hello", 2)];
  expect(upsert([late], [early])).toEqual([late]);
  expect(upsert([early], [late])).toEqual([late]);
  expect(upsert([], [late, early])).toEqual([late]);
});

test("a line split between two entries is one line", () => {
  const entries = [printed(1, "Hel"), printed(2, "lo\n")];
  expect(texts(entries)).toEqual(["Hello\n"]);
  expect(entries).toEqual([printed(1, "Hel"), printed(2, "lo\n")]);
});

test("the setup's output, the script's and messages stay apart", () => {
  const entries = [printed(1, "a", "setup"), printed(2, "b"), said(3, "c"), said(4, "d"), printed(5, "e")];
  expect(texts(entries)).toEqual(["a", "b", "c", "d", "e"]);
});

test("the output of two runs in one thread stays apart", () => {
  expect(texts([printed(1, "a"), { ...printed(2, "b"), run_id: "next" }])).toEqual(["a", "b"]);
});

test("long output is cut into rows at line ends, and none of it is lost", () => {
  const whole = Array.from({ length: 5000 }, (_, line) => `line ${line}\n`).join("");
  const entries = (whole.match(/.{1,997}/gs) ?? []).map((text, id) => printed(id, text));
  const rows = toRows(entries);
  expect(rows.length).toBeGreaterThan(3);
  expect(rows.map(({ continues }) => continues)).toEqual(rows.map((_, index) => index > 0));
  expect(texts(entries).every((text) => text?.endsWith("\n"))).toBe(true);
  expect(texts(entries).join("")).toBe(whole);
});
