/** What a form holds while it is being filled in. */
import { useState } from "react";

export type Editing<Draft> = { draft: Draft; change: (part: Partial<Draft>) => void };

export function useDraft<Draft>(initial: Draft | (() => Draft)): Editing<Draft> {
  const [draft, setDraft] = useState(initial);
  return { draft, change: (part) => setDraft((before) => ({ ...before, ...part })) };
}

/** Ties a control to one key of a draft. */
export function bind<Draft, Key extends keyof Draft>({ draft, change }: Editing<Draft>, key: Key) {
  return { value: draft[key], onChange: (value: Draft[Key]) => change({ [key]: value } as object) };
}

/** Lays what was typed over saved values, so a field that was left alone follows changes made elsewhere. */
export function useEdits<Draft>(saved: Draft): Editing<Draft> & { edited: boolean; forget: () => void } {
  const [edits, setEdits] = useState<Partial<Draft>>({});
  return {
    draft: { ...saved, ...edits },
    change: (part) => setEdits((before) => ({ ...before, ...part })),
    edited: Object.keys(edits).length > 0,
    forget: () => setEdits({}),
  };
}
