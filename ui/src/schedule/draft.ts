/** A schedule as it is being typed. A rule keeps the values of every kind, so changing kind loses none. */
import { Failure } from "@/api/failure";
import type { IntervalWindow, MonthDay, Rule, Schedule, Unit, Weekday } from "@/api/types";
import { dayOf } from "@/format/time";
import { optional, wholeNumber } from "@/format/typed";

export type MonthPlace = "date" | "last_day" | "1" | "2" | "3" | "4" | "5" | "last_weekday";

export type RuleDraft = {
  kind: Rule["kind"];
  at: string;
  minute: string;
  times: string[];
  days: Weekday[];
  place: MonthPlace;
  date: string;
  weekday: Weekday;
  count: string;
  unit: Unit;
  window: IntervalWindow | null;
  rrule: string;
  cron: string;
};

export type ScheduleDraft = { manual: boolean; rules: RuleDraft[]; zone: string; ends: string };

const DAY_MS = 86_400_000;

export function newRule(): RuleDraft {
  return {
    kind: "weekdays",
    at: `${dayOf(new Date(Date.now() + DAY_MS))}T09:00`,
    minute: "0",
    times: ["09:00"],
    days: ["monday"],
    place: "date",
    date: "1",
    weekday: "monday",
    count: "30",
    unit: "minutes",
    window: null,
    rrule: "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO;BYHOUR=9",
    cron: "0 9 * * 1-5",
  };
}

export function draftSchedule(schedule: Schedule | null, systemZone: string): ScheduleDraft {
  return {
    manual: schedule === null,
    rules: schedule?.rules.map((rule) => ({ ...newRule(), ...draftRule(rule), kind: rule.kind })) ?? [
      newRule(),
    ],
    zone: schedule?.zone ?? systemZone,
    ends: schedule?.ends ?? "",
  };
}

function draftRule(rule: Rule): Partial<RuleDraft> {
  switch (rule.kind) {
    case "hourly":
      return { minute: String(rule.minute) };
    case "monthly":
      return { times: rule.times, ...draftMonthDay(rule.on) };
    case "every":
      return { count: String(rule.count), unit: rule.unit, window: rule.window ?? null };
    case "rrule":
      return { rrule: rule.text };
    case "cron":
      return { cron: rule.expression };
    default:
      return rule;
  }
}

function draftMonthDay(on: MonthDay): Partial<RuleDraft> {
  switch (on.kind) {
    case "date":
      return { place: "date", date: String(on.day) };
    case "last_day":
      return { place: "last_day" };
    case "nth_weekday":
      return { place: String(on.nth) as MonthPlace, weekday: on.weekday };
    case "last_weekday":
      return { place: "last_weekday", weekday: on.weekday };
  }
}

/** Throws a `Failure` for what cannot be sent. Whether it can ever fire is for the host to say. */
export function toSchedule({ manual, rules, zone, ends }: ScheduleDraft): Schedule | null {
  if (manual) return null;
  return { rules: rules.map(toRule), zone: filled(zone, "Choose a time zone."), ends: optional(ends) };
}

function toRule(draft: RuleDraft): Rule {
  const { kind } = draft;
  switch (kind) {
    case "once":
      return { kind, at: filled(draft.at, "Enter the date and the time.") };
    case "hourly":
      return { kind, minute: wholeNumber(draft.minute, "schedule", { least: 0, most: 59 }) };
    case "daily":
    case "weekdays":
      return { kind, times: draft.times.map(timeOfDay) };
    case "weekly":
      return { kind, days: draft.days, times: draft.times.map(timeOfDay) };
    case "monthly":
      return { kind, on: toMonthDay(draft), times: draft.times.map(timeOfDay) };
    case "every": {
      const { window, unit } = draft;
      const within = window && {
        window: { ...window, from: timeOfDay(window.from), to: timeOfDay(window.to) },
      };
      return { kind, count: wholeNumber(draft.count, "schedule"), unit, ...within };
    }
    case "rrule":
      return { kind, text: filled(draft.rrule, "Enter an RRULE.") };
    case "cron":
      return { kind, expression: filled(draft.cron, "Enter a cron expression.") };
  }
}

function toMonthDay({ place, date, weekday }: RuleDraft): MonthDay {
  if (place === "date") return { kind: place, day: wholeNumber(date, "schedule", { most: 31 }) };
  if (place === "last_day") return { kind: place };
  if (place === "last_weekday") return { kind: place, weekday };
  return { kind: "nth_weekday", nth: Number(place), weekday };
}

function timeOfDay(text: string): string {
  return filled(text, "Enter a time of day.");
}

function filled(text: string, request: string): string {
  if (!text.trim()) throw Failure.invalid("schedule", request);
  return text.trim();
}
