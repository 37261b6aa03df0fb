/** The schedule in words with its next runs, as the scheduler itself works them out. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { CalendarClock } from "lucide-react";
import { useEffect, useState } from "react";
import { call } from "@/api/transport";
import { FieldError, useFieldFailure } from "@/components/field";
import { Time } from "@/components/time";
import { sentence } from "@/format/words";
import { type ScheduleDraft, toSchedule } from "./draft";

const TYPING_MS = 150;

export function Preview({ draft, automation }: { draft: ScheduleDraft; automation?: string }) {
  const [settled, setSettled] = useState(draft);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(draft), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  const { data, error } = useQuery({
    queryKey: ["schedule.preview", settled, automation],
    queryFn: async () => {
      const schedule = toSchedule(settled);
      return (
        schedule && { zone: schedule.zone, ...(await call("schedule.preview", { schedule, automation })) }
      );
    },
    placeholderData: keepPreviousData,
    // The answer depends on the time, so it is not kept.
    gcTime: 0,
  });
  const refusal = useFieldFailure("schedule");
  const failure = error ?? refusal;

  return (
    <section
      aria-label="Next runs"
      aria-live="polite"
      className="min-h-22 rounded-lg border bg-sunken px-3.5 py-3"
    >
      {failure ? (
        <FieldError failure={failure} />
      ) : (
        data && (
          <>
            <p className="wrap-anywhere flex gap-2 font-medium">
              <CalendarClock className="mt-0.75 text-faint" />
              {sentence(data.description)}
            </p>
            <ol className="mt-2 flex flex-wrap gap-1.5 text-muted text-xs">
              {data.next.map((at) => (
                <li key={at} className="rounded-md border bg-page px-2 py-1">
                  <Time exact at={at} zone={data.zone} />
                </li>
              ))}
            </ol>
          </>
        )
      )}
    </section>
  );
}
