import { expect, test } from "vitest";
import type { Rule, Schedule } from "@/api/types";
import { draftSchedule, newRule, type RuleDraft, toSchedule } from "./draft";

const RULES: Rule[] = [
  { kind: "once", at: "2040-03-01T09:00" },
  { kind: "once", at: "2040-03-01T09:00:30+01:00" },
  { kind: "hourly", minute: 0 },
  { kind: "daily", times: ["06:00", "18:30"] },
  { kind: "weekdays", times: ["07:15"] },
  { kind: "weekly", days: ["tuesday", "sunday"], times: ["23:00"] },
  { kind: "monthly", on: { kind: "date", day: 31 }, times: ["08:00"] },
  { kind: "monthly", on: { kind: "last_day" }, times: ["08:00"] },
  { kind: "monthly", on: { kind: "nth_weekday", nth: 5, weekday: "friday" }, times: ["08:00"] },
  { kind: "monthly", on: { kind: "last_weekday", weekday: "saturday" }, times: ["08:00"] },
  { kind: "every", count: 90, unit: "seconds" },
  { kind: "every", count: 2, unit: "hours", window: { from: "22:00", to: "04:00", days: ["friday"] } },
  { kind: "rrule", text: "DTSTART:20400105T093000\nRRULE:FREQ=YEARLY" },
  { kind: "cron", expression: "@daily" },
];

function withRule(rule: Partial<RuleDraft>) {
  return { manual: false, rules: [{ ...newRule(), ...rule }], zone: "UTC", ends: "" };
}

test.each(RULES)("a saved rule comes back from the form unchanged: %j", (rule) => {
  const schedule: Schedule = { rules: [rule], zone: "Asia/Tokyo", ends: null };
  expect(toSchedule(draftSchedule(schedule, "UTC"))).toStrictEqual(schedule);
});

test("several rules keep their order and their end", () => {
  const schedule: Schedule = { rules: RULES, zone: "UTC+05:30", ends: "2041-01-31" };
  expect(toSchedule(draftSchedule(schedule, "UTC"))).toStrictEqual(schedule);
});

test("a manual automation has no schedule, and gains one in the computer's zone", () => {
  const draft = draftSchedule(null, "Europe/Berlin");
  expect(toSchedule(draft)).toBeNull();
  expect(toSchedule({ ...draft, manual: false })?.zone).toBe("Europe/Berlin");
});

test("what was typed for another kind neither is sent nor stands in the way", () => {
  const draft = withRule({ kind: "hourly", minute: "5", cron: "", count: "lots", times: [""] });
  expect(toSchedule(draft)?.rules).toStrictEqual([{ kind: "hourly", minute: 5 }]);
});

test.each<[Partial<RuleDraft>, string]>([
  [{ kind: "once", at: "" }, "Enter the date and the time."],
  [{ kind: "hourly", minute: "60" }, "Enter a whole number from 0 to 59."],
  [{ kind: "hourly", minute: " " }, "Enter a whole number from 0 to 59."],
  [{ kind: "daily", times: ["09:00", ""] }, "Enter a time of day."],
  [{ kind: "monthly", place: "date", date: "32" }, "Enter a whole number from 1 to 31."],
  [{ kind: "every", count: "1.5" }, "Enter a whole number from 1 to 1,000,000,000."],
  [{ kind: "every", window: { from: "", to: "17:00", days: ["monday"] } }, "Enter a time of day."],
  [{ kind: "rrule", rrule: "\n" }, "Enter an RRULE."],
  [{ kind: "cron", cron: "" }, "Enter a cron expression."],
])("an unfinished rule is refused at the schedule: %j", (rule, message) => {
  expect(() => toSchedule(withRule(rule))).toThrow(expect.objectContaining({ field: "schedule", message }));
});
