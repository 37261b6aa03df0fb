/** The controls of one rule, for its kind. */
import { Input, type Option, Select } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { isInstant } from "@/format/time";
import { sentence } from "@/format/words";
import { CustomRule } from "./custom-rule";
import { DayToggles, WEEK } from "./day-toggles";
import type { MonthPlace, RuleDraft } from "./draft";
import { Line, Narrow } from "./line";
import { Times } from "./times";

const WEEKDAYS = WEEK.map((day) => [day, sentence(day)] as const);
const PLACES: Option<MonthPlace>[] = [
  ["date", "On day"],
  ["last_day", "On the last day"],
  ["1", "On the first"],
  ["2", "On the second"],
  ["3", "On the third"],
  ["4", "On the fourth"],
  ["5", "On the fifth"],
  ["last_weekday", "On the last"],
];

export function RuleFields(rule: Editing<RuleDraft>) {
  const { kind, at, place } = rule.draft;
  const times = <Times {...bind(rule, "times")} />;
  switch (kind) {
    case "once":
      return (
        <Line>
          On
          <div className="w-56">
            <Input
              type={isInstant(at) ? "text" : "datetime-local"}
              aria-label="Date and time"
              {...bind(rule, "at")}
            />
          </div>
        </Line>
      );
    case "hourly":
      return (
        <Line>
          Every hour at minute
          <Narrow>
            <Input aria-label="Minute" inputMode="numeric" {...bind(rule, "minute")} />
          </Narrow>
        </Line>
      );
    case "daily":
      return <Line>Every day {times}</Line>;
    case "weekdays":
      return <Line>Monday to Friday {times}</Line>;
    case "weekly":
      return (
        <Line>
          <DayToggles {...bind(rule, "days")} />
          {times}
        </Line>
      );
    case "monthly":
      return (
        <Line>
          <Select aria-label="Which day" options={PLACES} {...bind(rule, "place")} />
          {place === "date" ? (
            <Narrow>
              <Input aria-label="Day of the month" inputMode="numeric" {...bind(rule, "date")} />
            </Narrow>
          ) : (
            place !== "last_day" && (
              <Select aria-label="Day of the week" options={WEEKDAYS} {...bind(rule, "weekday")} />
            )
          )}
          {times}
        </Line>
      );
    case "every":
    case "rrule":
      return <CustomRule {...rule} />;
    case "cron":
      return (
        <Line>
          <div className="w-64">
            <Input mono aria-label="Cron expression" {...bind(rule, "cron")} />
          </div>
          minute, hour, day, month, weekday
        </Line>
      );
  }
}
