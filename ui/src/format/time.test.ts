// vite.config.ts sets the zone to New York and the locale to British English.
import { expect, test } from "vitest";
import { clockTime, dayName, duration, isInstant, timeElsewhere } from "./time";

test.each([
  ["2026-06-11T03:59:00Z", "2026-06-10", "Today"],
  ["2026-06-11T04:00:00Z", "2026-06-10", "Tomorrow"],
  ["2026-06-10T03:59:00Z", "2026-06-10", "Yesterday"],
  ["2026-06-12T12:00:00Z", "2026-06-10", "Fri 12 Jun"],
  ["2027-01-01T12:00:00Z", "2026-12-31", "Tomorrow"],
  ["2027-01-02T12:00:00Z", "2026-12-31", "Sat, 2 Jan 2027"],
  // The last minute of a day of 25 hours.
  ["2026-11-02T04:59:00Z", "2026-10-31", "Tomorrow"],
])("%s, seen on %s in the user's zone, is %s", (at, today, name) => {
  expect(dayName(new Date(at), today)).toBe(name);
});

test("a time is on the user's clock, with seconds on request", () => {
  const date = new Date("2026-06-10T12:00:07Z");
  expect([clockTime(date, false), clockTime(date, true)]).toEqual(["08:00", "08:00:07"]);
});

test.each([
  ["America/Chicago", "07:00 America/Chicago"],
  ["Pacific/Kiritimati", "Thu 02:00 Pacific/Kiritimati"],
  ["UTC+05:30", "17:30 UTC+05:30"],
  ["America/Toronto", null],
  ["Mars/Olympus_Mons", null],
])("the schedule's zone shows only where its clocks differ: %s", (zone, text) => {
  expect(timeElsewhere(new Date("2026-06-10T12:00:00Z"), zone)).toBe(text);
});

test.each([
  [-5, "under 1s"],
  [999, "under 1s"],
  [59_999, "59s"],
  [60_000, "1m 0s"],
  [3_599_000, "59m 59s"],
  [90_060_000, "25h 1m"],
])("%i ms is %s", (milliseconds, text) => {
  expect(duration(milliseconds)).toBe(text);
});

test("only a time with an offset is an instant", () => {
  const texts = ["2027-03-01T09:00:00Z", "2027-03-01T09:00:00-05:00", "2027-03-01T09:00", "2027-03-01"];
  expect(texts.map(isInstant)).toEqual([true, true, false, false]);
});
