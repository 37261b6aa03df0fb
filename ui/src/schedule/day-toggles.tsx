/** Picks days of the week. */
import { ToggleGroup } from "radix-ui";
import type { Weekday } from "@/api/types";
import { sentence } from "@/format/words";

export const WEEK: Weekday[] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

export function DayToggles({ value, onChange }: { value: Weekday[]; onChange: (days: Weekday[]) => void }) {
  return (
    <ToggleGroup.Root
      type="multiple"
      aria-label="Days"
      value={value}
      onValueChange={(chosen) => onChange(WEEK.filter((day) => chosen.includes(day)))}
      className="flex gap-1"
    >
      {WEEK.map((day) => (
        <ToggleGroup.Item
          key={day}
          value={day}
          aria-label={sentence(day)}
          className="h-control w-11 rounded-md border border-edge bg-raised font-medium text-muted focus-visible:outline-offset-1 aria-pressed:border-accent aria-pressed:bg-accent aria-pressed:text-on-accent"
        >
          {sentence(day).slice(0, 3)}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
