/** One automation: what it does, how it stands, and its runs. */
import { History } from "lucide-react";
import { useCall } from "@/api/queries";
import { Empty, Scroller, TitleBar, Unloaded } from "@/components/page";
import { RunTable } from "@/screens/runs/run-table";
import { Actions } from "./actions";
import { Overview } from "./overview";
import { Standing } from "./standing";

export function AutomationScreen({ id }: { id: string }) {
  const query = useCall("automations.get", { automation: id });
  const automation = query.data;
  if (!automation) return <Unloaded query={query} />;
  return (
    <>
      <TitleBar title={automation.name} parent={{ to: "/automations", title: "Automations" }}>
        <Actions automation={automation} />
      </TitleBar>
      <Scroller>
        <div className="flex flex-col gap-5 p-gutter">
          <Standing automation={automation} />
          <Overview automation={automation} />
        </div>
        <h2 className="border-b px-gutter pt-2 pb-2.5 font-semibold">Previous runs</h2>
        <RunTable filter={{ automation: id }} zone={automation.definition.schedule?.zone}>
          <Empty
            icon={History}
            title="No runs yet"
            detail={automation.deleted ? "It never ran." : "Click Run now to see what it does."}
          />
        </RunTable>
      </Scroller>
    </>
  );
}
