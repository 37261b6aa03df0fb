/** Small turns of English. */

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString()} ${noun}${amount === 1 ? "" : "s"}`;
}

/** The host's messages start in lower case, as a terminal prints them. Names and paths keep their case. */
export function sentence(text: string): string {
  return text.replace(/^[a-z]+(?=[ ,]|$)/, (word) => word.charAt(0).toUpperCase() + word.slice(1));
}
