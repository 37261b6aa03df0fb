/** Edits environment variables or HTTP headers, a row for each. */
import { Plus, X } from "lucide-react";
import type { Pair } from "@/format/typed";
import { sentence } from "@/format/words";
import { Button } from "./button";
import { FieldError, useFieldFailure } from "./field";
import { Input } from "./inputs";

const LEGENDS = { variable: "Environment variables", header: "Headers" };

type Props = { pairs: Pair[]; onChange: (pairs: Pair[]) => void; noun?: keyof typeof LEGENDS };

export function VariablesField({ pairs, onChange, noun = "variable" }: Props) {
  const failure = useFieldFailure("env");
  return (
    <fieldset className="flex flex-col items-start gap-1.5">
      <legend className="mb-1.5 font-medium text-muted text-xs">{LEGENDS[noun]}</legend>
      {pairs.map((pair, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <div key={index} className="flex w-full items-center gap-2">
          {(["name", "value"] as const).map((part) => (
            <Input
              key={part}
              mono
              aria-label={`${sentence(noun)} ${index + 1} ${part}`}
              placeholder={part}
              value={pair[part]}
              onChange={(text) => onChange(pairs.with(index, { ...pair, [part]: text }))}
            />
          ))}
          <Button
            look="quiet"
            icon={X}
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={() => onChange(pairs.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button icon={Plus} onClick={() => onChange([...pairs, { name: "", value: "" }])}>
        Add {noun}
      </Button>
      {failure && <FieldError failure={failure} />}
    </fieldset>
  );
}
