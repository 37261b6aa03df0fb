/** Edits the price table, a row for each model. */
import { Plus, X } from "lucide-react";
import { Failure } from "@/api/failure";
import type { Price } from "@/api/types";
import { Button } from "@/components/button";
import { FieldError, useFieldFailure } from "@/components/field";
import { Input } from "@/components/inputs";

type Row = Record<keyof Price, string>;

const COLUMNS = [
  ["model", "Model, or its start and *"],
  ["input", "Input"],
  ["cached", "Cached input"],
  ["output", "Output"],
] as const;

const GRID = "grid w-full grid-cols-[minmax(0,1fr)_repeat(3,6rem)_1.75rem] items-center gap-2";

export function draftPrices(prices: Price[]): Row[] {
  return prices.map(({ model, input, cached, output }) => ({
    model,
    input: String(input),
    cached: String(cached),
    output: String(output),
  }));
}

export function toPrices(rows: Row[]): Price[] {
  return rows
    .filter((row) => Object.values(row).some((text) => text.trim()))
    .map((row) => {
      const model = row.model.trim();
      if (!model) throw Failure.invalid("prices", "A price has no model. Name it or remove it.");
      const amount = (key: keyof Price) => {
        if (row[key].trim() && Number.isFinite(Number(row[key]))) return Number(row[key]);
        throw Failure.invalid("prices", `The ${key} price of ${model} must be a number, such as 2.5.`);
      };
      return { model, input: amount("input"), cached: amount("cached"), output: amount("output") };
    });
}

export function PriceFields({ value: rows, onChange }: { value: Row[]; onChange: (rows: Row[]) => void }) {
  const failure = useFieldFailure("prices");
  return (
    <div className="flex flex-col items-start gap-1.5">
      <div aria-hidden className={`${GRID} font-medium text-muted text-xs`}>
        {COLUMNS.map(([key, heading]) => (
          <span key={key}>{heading}</span>
        ))}
      </div>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
        <div key={index} className={GRID}>
          {COLUMNS.map(([key]) => (
            <Input
              key={key}
              mono
              aria-label={`Price ${index + 1} ${key}`}
              value={row[key]}
              onChange={(text) => onChange(rows.with(index, { ...row, [key]: text }))}
            />
          ))}
          <Button
            look="quiet"
            icon={X}
            aria-label={`Remove price ${index + 1}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        onClick={() => onChange([...rows, { model: "", input: "", cached: "", output: "" }])}
      >
        Add price
      </Button>
      {failure && <FieldError failure={failure} />}
    </div>
  );
}
