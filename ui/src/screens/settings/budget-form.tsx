/** The budget for all automations together, and the prices that estimates come from. */
import { queryClient, useSubmit } from "@/api/queries";
import type { Settings } from "@/api/types";
import { Form } from "@/components/form";
import { Section } from "@/components/page";
import { SaveButton } from "@/components/save-button";
import { bind, useEdits } from "@/components/use-draft";
import { BudgetFields } from "@/spending/cap-fields";
import { draftBudget, toBudget } from "@/spending/caps";
import { SpendingView } from "@/spending/spending-view";
import { draftPrices, PriceFields, toPrices } from "./price-fields";

export function BudgetForm({ settings }: { settings: Settings }) {
  const form = useEdits({ ...draftBudget(settings.budget), prices: draftPrices(settings.prices) });
  const action = useSubmit(
    "settings.save",
    () => ({ settings: { ...settings, budget: toBudget(form.draft), prices: toPrices(form.draft.prices) } }),
    (saved) => {
      queryClient.setQueryData(["settings.get", {}], saved);
      form.forget();
    },
  );
  return (
    <Form
      pinned
      label="Budget and prices"
      onSubmit={action.mutate}
      failure={action.error}
      buttons={<SaveButton edited={form.edited} action={action} />}
    >
      <div className="flex flex-col gap-9">
        <Section
          title="Budget"
          detail="For all automations together. The default caps for one run are under General."
        >
          <SpendingView scope={{ kind: "everything" }} budget={settings.budget} />
          <BudgetFields form={form} />
        </Section>
        <Section
          title="Prices"
          detail="Dollars per million tokens, for agents that report no cost. Check them against your provider's."
        >
          <PriceFields {...bind(form, "prices")} />
        </Section>
      </div>
    </Form>
  );
}
