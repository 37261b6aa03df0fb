/** One or more times of day. */
import { Plus, X } from "lucide-react";
import { Button } from "@/components/button";
import { Input } from "@/components/inputs";

export function Times({ value, onChange }: { value: string[]; onChange: (times: string[]) => void }) {
  return (
    <>
      at
      {value.map((time, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a time has no identity but its place
        <div key={index} className="flex items-center">
          <Input
            type="time"
            aria-label={index === 0 ? "Time" : `Time ${index + 1}`}
            value={time}
            onChange={(text) => onChange(value.with(index, text))}
          />
          {value.length > 1 && (
            <Button
              look="quiet"
              icon={X}
              aria-label={`Remove time ${index + 1}`}
              onClick={() => onChange(value.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      <Button
        look="quiet"
        icon={Plus}
        aria-label="Add a time"
        onClick={() => onChange([...value, "17:00"])}
      />
    </>
  );
}
