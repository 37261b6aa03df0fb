/** The schedule being typed, as the scheduler itself works it out. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { call } from "@/api/transport";
import { FieldError, useFieldFailure } from "@/components/field";
import { useSettled } from "@/components/use-settled";
import { type ScheduleDraft, toSchedule } from "./draft";
import { Upcoming } from "./upcoming";

export function Preview({ draft, automation }: { draft: ScheduleDraft; automation?: string }) {
  const settled = useSettled(draft);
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
      {failure ? <FieldError failure={failure} /> : data && <Upcoming {...data} />}
    </section>
  );
}
