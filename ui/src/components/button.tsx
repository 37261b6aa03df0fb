/** Buttons, and links that look like them. */
import clsx from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";

const LOOKS = {
  primary: "bg-accent text-on-accent shadow-xs hover:brightness-110 focus-visible:outline-offset-2",
  plain: "border border-edge bg-raised shadow-xs hover:bg-sunken",
  quiet: "text-muted hover:bg-selected hover:text-ink",
  danger: "border border-bad/40 bg-bad/10 text-bad hover:bg-bad/15",
};

type Look = { look?: keyof typeof LOOKS; icon?: LucideIcon; children?: ReactNode };

function classes({ look = "plain", children }: Look) {
  return clsx(
    "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium",
    "disabled:pointer-events-none disabled:opacity-50 aria-busy:opacity-70",
    children ? "px-2.5" : "w-7",
    LOOKS[look],
  );
}

type Props = Look & Omit<ComponentProps<"button">, "className"> & { busy?: boolean };

/** A busy button ignores clicks but keeps the focus, which a disabled one would lose. */
export function Button({ look, icon: Icon, busy, children, onClick, ...rest }: Props) {
  return (
    <button
      type="button"
      title={rest["aria-label"]}
      aria-busy={busy}
      className={classes({ look, children })}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {busy ? <LoaderCircle className="motion-safe:animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function LinkButton({ to, icon: Icon, ...look }: Look & { to: string }) {
  return (
    <Link to={to} className={classes(look)}>
      {Icon && <Icon />}
      {look.children}
    </Link>
  );
}
