/** Where a person writes to a thread. What was typed stays until the host has taken it. */
import { useMutation } from "@tanstack/react-query";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { Readiness } from "@/agents/readiness";
import { Button } from "@/components/button";
import { FailureNotice } from "@/components/notice";
import { ChoiceControls } from "./choice-controls";
import { COMMAND, completion } from "./commands";
import { Hint } from "./hint";
import { useUnsent } from "./unsent";
import type { Choosing } from "./use-choices";

export type Written = { text: string; as_chat?: boolean };

type Props = {
  /** Under which the unsent text is kept. */
  place: string;
  choosing: Choosing;
  awaitsAnswer?: boolean;
  onSend: (written: Written) => Promise<unknown>;
  onType?: () => void;
  /** Says or picks where the agent works. */
  workspace: ReactNode;
  /** Buttons beside Send. */
  children?: ReactNode;
};

export function Composer({
  place,
  choosing,
  awaitsAnswer = false,
  onSend,
  onType,
  workspace,
  children,
}: Props) {
  const [text, setText] = useUnsent(place, "text");
  const box = useRef<HTMLTextAreaElement>(null);
  const sending = useMutation({ mutationFn: onSend, onSuccess: () => setText("") });

  useLayoutEffect(() => {
    const element = box.current;
    element?.focus();
    element?.setSelectionRange(element.value.length, element.value.length);
  }, []);

  function send(as_chat?: boolean) {
    if (text.trim() && !sending.isPending) sending.mutate({ text, as_chat });
    box.current?.focus();
  }
  function complete(command: string) {
    setText(`${command} `);
    box.current?.focus();
  }
  function onKeyDown(event: KeyboardEvent) {
    // Enter also picks a word in an input method.
    if (event.shiftKey || event.nativeEvent.isComposing) return;
    const command = completion(text);
    if (command && (event.key === "Tab" || event.key === "Enter")) complete(command);
    else if (event.key === "Enter") send();
    else return;
    event.preventDefault();
  }

  return (
    <section aria-label="Composer" className="px-gutter pb-3">
      <div className="mx-auto flex max-w-page flex-col gap-2">
        {choosing.agent && <Readiness key={choosing.agent.id} agent={choosing.agent} />}
        <FailureNotice failure={sending.error} />
        <div className="rounded-xl border border-edge bg-raised shadow-xs has-[textarea:focus]:border-link">
          <Hint text={text} awaitsAnswer={awaitsAnswer} onComplete={complete} onChat={() => send(true)} />
          <textarea
            ref={box}
            aria-label="Message"
            placeholder={awaitsAnswer ? "Your answer" : `Write to the agent, or type ${COMMAND}`}
            // For webviews that cannot size a field to its content.
            rows={Math.max(2, text.split("\n", 10).length)}
            readOnly={sending.isPending}
            value={text}
            className="field-sizing-content block max-h-[30vh] min-h-14 w-full resize-none px-3.5 pt-3 outline-none placeholder:text-faint/80 read-only:text-muted"
            onKeyDown={onKeyDown}
            onChange={(event) => {
              setText(event.target.value);
              if (sending.isError) sending.reset();
              onType?.();
            }}
          />
          <div className="flex items-end gap-1.5 p-1.5 pr-2">
            <div className="flex min-w-0 flex-1 flex-wrap items-center">
              <ChoiceControls {...choosing} />
              {workspace}
            </div>
            {children}
            <Button
              look="primary"
              icon={ArrowUp}
              aria-label="Send"
              disabled={!text.trim()}
              busy={sending.isPending}
              onClick={() => send()}
            />
          </div>
        </div>
        {choosing.choices.permissions === "full" && (
          <p className="px-1 text-warn text-xs">
            With full access the agent can do anything that you can, without asking. A worktree does not
            confine it.
          </p>
        )}
      </div>
    </section>
  );
}
