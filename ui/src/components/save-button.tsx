/** Saves a form that stays on screen, and says when that is done. */
import { Check } from "lucide-react";
import { Button } from "./button";

export function SaveButton({
  edited,
  action,
}: {
  edited: boolean;
  action: { isPending: boolean; isSuccess: boolean };
}) {
  return (
    <>
      <p role="status" className="flex items-center gap-1.5 text-muted">
        {edited && "Not saved yet"}
        {!edited && action.isSuccess && (
          <>
            <Check className="text-good" />
            Saved
          </>
        )}
      </p>
      <Button type="submit" look={edited ? "primary" : "plain"} busy={action.isPending}>
        Save
      </Button>
    </>
  );
}
