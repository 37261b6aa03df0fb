/** Edits environment variables, a row for each. */
import { Plus, X } from "lucide-react";
import type { Pair } from "@/format/typed";
import { Button } from "./button";
import { FieldError, useFieldFailure } from "./field";
import { Input } from "./inputs";

export function VariablesField({ pairs, onChange }: { pairs: Pair[]; onChange: (pairs: Pair[]) => void }) {
  const failure = useFieldFailure("env");
  return (
    <fieldset className="flex flex-col items-start gap-1.5">
      <legend className="mb-1.5 font-medium text-muted text-xs">Environment variables</legend>
      {pairs.map((pair, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <div key={index} className="flex w-full items-center gap-2">
          {(["name", "value"] as const).map((part) => (
            <Input
              key={part}
              mono
              aria-label={`Variable ${index + 1} ${part}`}
              placeholder={part}
              value={pair[part]}
              onChange={(text) => onChange(pairs.with(index, { ...pair, [part]: text }))}
            />
          ))}
          <Button
            look="quiet"
            icon={X}
            aria-label={`Remove variable ${index + 1}`}
            onClick={() => onChange(pairs.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button icon={Plus} onClick={() => onChange([...pairs, { name: "", value: "" }])}>
        Add variable
      </Button>
      {failure && <FieldError failure={failure} />}
    </fieldset>
  );
}
