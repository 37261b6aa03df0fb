/** Completes `#name` in a prompt. */

/** The names that the `#word` before the caret could become, and where that word lies. */
export function mentionAt(text: string, caret: number, names: string[]) {
  const typed = /(?:^|[\s("“])#([\w-]*)$/.exec(text.slice(0, caret))?.[1]?.toLowerCase();
  if (typed === undefined || /^[\w-]/.test(text.slice(caret))) return null;
  const matches = names.filter((name) => name.startsWith(typed) && name !== typed);
  return matches.length > 0 ? { matches, from: caret - typed.length, to: caret } : null;
}
