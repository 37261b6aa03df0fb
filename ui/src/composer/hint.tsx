/** The line above a message that says what will become of it. */
import { CircleHelp, Repeat } from "lucide-react";
import { Button } from "@/components/button";
import { completion, isCommand } from "./commands";

const ROW =
  "flex min-h-9 w-full items-center gap-2 rounded-t-xl border-b bg-sunken px-3.5 py-1 text-left text-muted text-xs";

type Props = {
  text: string;
  awaitsAnswer: boolean;
  onComplete: (command: string) => void;
  onChat: () => void;
};

export function Hint({ text, awaitsAnswer, onComplete, onChat }: Props) {
  const command = completion(text);
  if (command) {
    return (
      <button type="button" tabIndex={-1} className={ROW} onClick={() => onComplete(command)}>
        <Repeat className="text-link" />
        <span className="font-medium text-ink text-sm">{command}</span>
        Run a task on a schedule
        <kbd className="ml-auto rounded border border-edge px-1 font-sans">Tab</kbd>
      </button>
    );
  }
  if (isCommand(text)) {
    return (
      <p className={ROW}>
        <Repeat className="text-link" />
        Say when and what, such as “Every weekday at 9:00, inspect open pull requests”.
      </p>
    );
  }
  if (!awaitsAnswer) return null;
  return (
    <div className={ROW}>
      <CircleHelp className="text-link" />
      <p className="mr-auto">Your next message answers Rota's question.</p>
      {text.trim() && (
        <Button look="quiet" onClick={onChat}>
          Send it to the agent instead
        </Button>
      )}
    </div>
  );
}
