/** One choice among a few, all in view. */
import { RadioGroup } from "radix-ui";
import type { Option } from "./inputs";

type Props<Value extends string, Item> = {
  label: string;
  value: Value | null;
  options: readonly Item[];
  onChange: (value: NoInfer<Value>) => void;
};

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: Props<Value, Option<Value>>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className="flex w-fit flex-wrap gap-0.5 rounded-lg bg-selected/60 p-0.5"
    >
      {options.map(([option, text]) => (
        <RadioGroup.Item
          key={option}
          value={option}
          className="h-6.5 rounded-md px-2 font-medium text-muted ring-edge hover:text-ink aria-checked:bg-raised aria-checked:text-ink aria-checked:shadow-xs aria-checked:ring"
        >
          {text}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

type Card<Value> = readonly [value: Value, title: string, detail: string];

export function Cards<Value extends string>({ label, value, options, onChange }: Props<Value, Card<Value>>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className={options.length > 3 ? "grid grid-cols-2 gap-3" : "flex gap-3"}
    >
      {options.map(([option, title, detail]) => (
        <RadioGroup.Item
          key={option}
          value={option}
          className="group flex flex-1 items-start gap-2.5 rounded-lg border border-edge p-3 text-left hover:bg-hover aria-checked:border-accent aria-checked:bg-accent/5"
        >
          <span className="mt-0.75 size-3.5 shrink-0 rounded-full border border-faint group-aria-checked:border-4 group-aria-checked:border-accent" />
          <span>
            <span className="block font-medium">{title}</span>
            <span className="block text-muted text-xs">{detail}</span>
          </span>
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
