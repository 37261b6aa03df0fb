/** Picks any number of names, all in view. */
import { FieldError, useFieldFailure } from "./field";
import { Checkbox } from "./inputs";

type Props = {
  label: string;
  /** The field's name in a refusal. */
  name: string;
  offered: string[];
  /** Picked elsewhere, and not to be dropped here. */
  fixed?: string[];
  value: string[];
  onChange: (value: string[]) => void;
};

export function NamePicker({ label, name, offered, fixed = [], value, onChange }: Props) {
  const failure = useFieldFailure(name);
  // A picked name that no longer exists stays in view, so that it can be dropped.
  const names = [...new Set([...offered, ...value])];
  if (names.length === 0) return null;
  return (
    <fieldset className="min-w-0 flex-1">
      <legend className="mb-1.5 font-medium text-muted text-xs">{label}</legend>
      <div className="wrap-anywhere flex flex-wrap gap-x-4 gap-y-1">
        {names.map((each) => (
          <Checkbox
            key={each}
            label={each}
            checked={value.includes(each) || fixed.includes(each)}
            disabled={fixed.includes(each)}
            onChange={(picked) =>
              onChange(picked ? [...value, each] : value.filter((other) => other !== each))
            }
          />
        ))}
      </div>
      {failure && <FieldError failure={failure} />}
    </fieldset>
  );
}
