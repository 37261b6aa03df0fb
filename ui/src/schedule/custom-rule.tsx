/** The Custom kind: an interval, or an RRULE. */
import type { IntervalWindow } from "@/api/types";
import { Checkbox, Input, Select, TextArea } from "@/components/inputs";
import { bind, type Editing } from "@/components/use-draft";
import { DayToggles, WEEK } from "./day-toggles";
import type { RuleDraft } from "./draft";
import { Line, Narrow } from "./line";

const FORMS = [
  ["every", "Every"],
  ["rrule", "RRULE"],
] as const;
const UNITS = (["seconds", "minutes", "hours", "days"] as const).map((unit) => [unit, unit] as const);
const WORKING_HOURS: IntervalWindow = { from: "09:00", to: "17:00", days: WEEK.slice(0, 5) };

export function CustomRule(rule: Editing<RuleDraft>) {
  const { kind, window } = rule.draft;
  return (
    <>
      <Line>
        <Select aria-label="Custom kind" options={FORMS} {...bind(rule, "kind")} />
        {kind === "every" && (
          <>
            <Narrow>
              <Input aria-label="Interval" inputMode="numeric" {...bind(rule, "count")} />
            </Narrow>
            <Select aria-label="Unit" options={UNITS} {...bind(rule, "unit")} />
            <span />
            <Checkbox
              label="Only during certain hours"
              checked={window !== null}
              onChange={(checked) => rule.change({ window: checked ? WORKING_HOURS : null })}
            />
          </>
        )}
      </Line>
      {kind === "rrule" && <TextArea mono rows={2} aria-label="RRULE" {...bind(rule, "rrule")} />}
      {kind === "every" && window && (
        <Hours draft={window} change={(part) => rule.change({ window: { ...window, ...part } })} />
      )}
    </>
  );
}

function Hours(hours: Editing<IntervalWindow>) {
  return (
    <Line>
      <DayToggles {...bind(hours, "days")} />
      from
      <div>
        <Input type="time" aria-label="From" {...bind(hours, "from")} />
      </div>
      to
      <div>
        <Input type="time" aria-label="To" {...bind(hours, "to")} />
      </div>
    </Line>
  );
}
