/** A boxed list of saved things, each with its buttons. */
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Unloaded } from "./page";

type ListProps<Thing> = {
  query: Pick<UseQueryResult<Thing[]>, "data" | "error"> & { refetch: () => unknown };
  empty: string;
  children: (thing: Thing) => ReactNode;
};

export function ItemList<Thing>({ query, empty, children }: ListProps<Thing>) {
  if (!query.data) return <Unloaded query={query} />;
  if (query.data.length === 0) {
    return <p className="rounded-lg border border-dashed px-3.5 py-3 text-faint">{empty}</p>;
  }
  return <ul className="divide-y rounded-lg border">{query.data.map(children)}</ul>;
}

type ItemProps = { name: string; badges?: ReactNode; buttons: ReactNode; children?: ReactNode };

export function Item({ name, badges, buttons, children }: ItemProps) {
  return (
    <li aria-label={name} className="flex flex-col gap-1.5 px-3.5 py-2.5">
      <div className="flex h-7 items-center gap-2">
        <h3 className="truncate font-medium">{name}</h3>
        {badges}
        <span className="flex-1" />
        {buttons}
      </div>
      {children}
    </li>
  );
}
