/** What has been used today and this month, against a budget. */
import clsx from "clsx";
import { useCall } from "@/api/queries";
import type { Budget, Caps, Scope, Used } from "@/api/types";
import { Unloaded } from "@/components/page";
import { Badge } from "@/components/status";
import { dollars } from "@/format/run";
import { count } from "@/format/words";
import { MEASURES } from "./caps";
import { spentInWords } from "./cost";

export function SpendingView({ scope, budget }: { scope: Scope; budget: Budget }) {
  const query = useCall("spending.get", { scope });
  if (!query.data) return <Unloaded query={query} />;
  return (
    <div className="flex flex-col gap-1.5">
      <div className="grid grid-cols-2 gap-3">
        <Period title="Today" used={query.data.today} caps={budget.daily} />
        <Period title="This month" used={query.data.this_month} caps={budget.monthly} />
      </div>
      <p className="text-faint text-xs">
        Dollars include estimates and, on a subscription, the API equivalent. Your own chats do not count.
      </p>
    </div>
  );
}

function Period({ title, used, caps }: { title: string; used: Used; caps: Caps }) {
  return (
    <section aria-label={title} className="flex flex-col gap-2 rounded-lg border px-3.5 py-3">
      <h3 className="font-medium text-faint text-xs">{title}</h3>
      {MEASURES.map(([measure, noun]) => {
        const cap = caps[measure];
        const isCost = measure === "cost_usd";
        const isUsedUp = cap !== null && used[measure] >= cap;
        return (
          <div key={measure}>
            <p className="flex items-center gap-2">
              <span className="text-muted">{noun}</span>
              {isUsedUp && <Badge warn>Used up</Badge>}
              <span className="ml-auto text-right tabular-nums">
                {isCost ? spentInWords(used) : used[measure].toLocaleString()}
                {cap !== null && (
                  <span className="text-faint"> of {isCost ? dollars(cap) : cap.toLocaleString()}</span>
                )}
              </span>
            </p>
            {cap !== null && (
              <div className="mt-1 h-1 overflow-hidden rounded-full bg-selected">
                <div
                  className={clsx("h-full", isUsedUp ? "bg-warn" : "bg-accent")}
                  style={{ width: `${Math.min(100, (100 * used[measure]) / cap)}%` }}
                />
              </div>
            )}
          </div>
        );
      })}
      {used.unpriced > 0 && (
        <p className="text-faint text-xs">
          Not counted in dollars: {count(used.unpriced, "agent use")} of unknown cost.
        </p>
      )}
    </section>
  );
}
