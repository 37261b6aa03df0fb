/** A labelled control, with its help and its error. */
import { createContext, type ReactNode, useContext, useId } from "react";
import type { Failure } from "@/api/failure";
import { Message } from "./message";

type Wiring = { id?: string; "aria-describedby"?: string; "aria-invalid"?: boolean };

const WiringContext = createContext<Wiring>({});

/** The failure of the form around a field. The field whose name it carries shows it. */
export const FailureContext = createContext<Failure | null>(null);

/** The attributes that tie a control to the field around it. */
export function useWiring() {
  return useContext(WiringContext);
}

export function useFieldFailure(name: string | undefined) {
  const failure = useContext(FailureContext);
  return name !== undefined && failure?.field === name ? failure : null;
}

type Props = { label: string; name?: string; help?: ReactNode; children: ReactNode };

export function Field({ label, name, help, children }: Props) {
  const id = useId();
  const failure = useFieldFailure(name);
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1.5">
      <label htmlFor={id} className="font-medium text-muted text-xs">
        {label}
      </label>
      <WiringContext value={{ id, "aria-describedby": `${id}-note`, "aria-invalid": failure !== null }}>
        {children}
      </WiringContext>
      <div id={`${id}-note`} className="text-faint text-xs empty:hidden">
        {failure ? <FieldError failure={failure} /> : help}
      </div>
    </div>
  );
}

export function FieldError({ failure }: { failure: Failure }) {
  return (
    <p role="alert" data-field-error className="wrap-anywhere whitespace-pre-wrap text-bad text-xs">
      <Message text={failure.message} />
      {failure.hint && (
        <span className="block text-muted">
          <Message text={failure.hint} />
        </span>
      )}
    </p>
  );
}

export function FieldRow({ children }: { children: ReactNode }) {
  return <div className="flex items-start gap-3">{children}</div>;
}
