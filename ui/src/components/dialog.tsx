/** A modal dialog. It is open for as long as it is rendered. */
import { Dialog as Radix } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { Failure } from "@/api/failure";
import { Button } from "./button";
import { Form } from "./form";

type Props = {
  title: string;
  detail: string;
  /** The label of the button that goes ahead. */
  verb: string;
  danger?: boolean;
  action: { isPending: boolean; error: Failure | null };
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
};

export function Dialog({ title, detail, verb, danger, action, onSubmit, onClose, children }: Props) {
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" look={danger ? "danger" : "primary"} busy={action.isPending}>
        {verb}
      </Button>
    </>
  );
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 bg-scrim" />
        <Radix.Content
          onCloseAutoFocus={() => opener?.focus()}
          onInteractOutside={(event) => event.preventDefault()}
          className="fixed inset-x-0 top-[14vh] mx-auto max-h-[80vh] w-120 max-w-[92vw] overflow-y-auto rounded-xl border border-edge bg-page p-gutter shadow-2xl"
        >
          <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
          <Radix.Description className="mt-1 mb-5 text-muted">{detail}</Radix.Description>
          <Form label={title} onSubmit={onSubmit} failure={action.error} buttons={buttons}>
            {children}
          </Form>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
