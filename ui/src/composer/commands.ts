/** The composer's slash commands. The host reads them; this only helps to type them. */

export const COMMAND = "/automation";
const SPELLINGS = [COMMAND, "/create-automation"];

/** The command that the text is the start of. */
export function completion(text: string): string | undefined {
  return text ? SPELLINGS.find((command) => command.startsWith(text.toLowerCase())) : undefined;
}

export function isCommand(text: string): boolean {
  const [word = ""] = text.trimStart().toLowerCase().split(/[\s:]/, 1);
  return SPELLINGS.includes(word);
}
