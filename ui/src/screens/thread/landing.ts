/** Where a sent message leads. */
import type { Sent } from "@/api/types";

/** A command's draft opens at once. A plain message's waits on its card, beside the way back to chat. */
export function draftToOpen({ card }: Sent): string | null {
  if (card?.body.kind !== "card" || card.body.card.kind !== "draft" || card.body.plain_message !== null)
    return null;
  return `/threads/${card.thread_id}/drafts/${card.id}`;
}
