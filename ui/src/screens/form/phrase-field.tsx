/** The box that takes a schedule in words. */
import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Field } from "@/components/field";
import { Input } from "@/components/inputs";
import { Message } from "@/components/message";
import type { Editing } from "@/components/use-draft";
import { useSettled } from "@/components/use-settled";
import type { Draft } from "./draft";
import { readPhrase, typePhrase } from "./phrase";

export function PhraseField({ draft, change }: Editing<Draft>) {
  const { phrase } = draft;
  const settled = useSettled(phrase?.text);
  const unread = phrase && !phrase.applied && phrase.text === settled ? phrase : null;
  const { data: timing, error } = useQuery({
    queryKey: ["schedule.read", unread],
    queryFn: unread ? () => readPhrase(unread) : skipToken,
    // The answer depends on the time, so it is not kept.
    gcTime: 0,
  });
  useEffect(() => {
    if (unread && timing) change({ ...timing, phrase: { ...unread, applied: true } });
  }, [unread, timing, change]);

  const help = error ? (
    <p role="status" className="wrap-anywhere whitespace-pre-wrap text-warn">
      <Message text={[error.message, error.hint].filter(Boolean).join("\n")} />
    </p>
  ) : (
    (alsoSet(draft) ?? "A phrase, cron or an RRULE. It sets the controls below.")
  );
  return (
    <Field label="In words" name="phrase" help={help}>
      <Input
        placeholder="Every other Monday at 9:00 Berlin time"
        value={phrase?.text ?? ""}
        onChange={(text) => change(typePhrase(draft, text))}
      />
    </Field>
  );
}

/** Those two are folded away, so the phrase must not set them unseen. */
function alsoSet({ phrase, maxRuns, stop_when }: Draft): string | null {
  if (!phrase?.applied) return null;
  const set = [
    maxRuns !== phrase.before.maxRuns && `Max runs to ${maxRuns}`,
    stop_when !== phrase.before.stop_when && `Stop when to “${stop_when}”`,
  ].filter(Boolean);
  return set.length > 0 ? `It also sets ${set.join(", and ")}.` : null;
}
