/** Settings, a tab for each subject. */
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { useCall } from "@/api/queries";
import { Column, Scroller, TitleBar, Unloaded } from "@/components/page";
import { Tab, TabList, TabPanel } from "@/components/tabs";
import { ConnectionsSection } from "@/credentials/connections-section";
import { SecretsSection } from "@/credentials/secrets-section";
import { RulesSection } from "@/rules/rules-section";
import { AgentsSection } from "./agents-section";
import { AuditSection } from "./audit-section";
import { BudgetForm } from "./budget-form";
import { Diagnosis } from "./diagnosis";
import { SettingsForm } from "./settings-form";
import { TokensSection } from "./tokens-section";

const TABS = {
  general: "General",
  rules: "Rules",
  budget: "Budget",
  secrets: "Secrets and connections",
  tokens: "API tokens",
  audit: "Audit",
};

export function SettingsScreen({ tab = "general" }: { tab?: string }) {
  const settings = useCall("settings.get", {});
  const unloaded = <Unloaded query={settings} />;
  return (
    <>
      <TitleBar title="Settings" />
      <Tabs.Root
        defaultValue={Object.hasOwn(TABS, tab) ? tab : "general"}
        className="flex min-h-0 flex-1 flex-col"
      >
        <TabList label="Settings">
          {Object.entries(TABS).map(([value, title]) => (
            <Tab key={value} value={value}>
              {title}
            </Tab>
          ))}
        </TabList>
        <Panel forceMount value="general">
          <AgentsSection />
          {settings.data ? <SettingsForm settings={settings.data} /> : unloaded}
          <Diagnosis />
        </Panel>
        <Panel value="rules">
          <RulesSection scope={{ kind: "everything" }} />
        </Panel>
        <Panel forceMount value="budget">
          {settings.data ? <BudgetForm settings={settings.data} /> : unloaded}
        </Panel>
        <Panel value="secrets">
          <SecretsSection />
          <ConnectionsSection />
        </Panel>
        <Panel value="tokens">
          <TokensSection />
        </Panel>
        <Panel value="audit">
          <AuditSection />
        </Panel>
      </Tabs.Root>
    </>
  );
}

function Panel({ children, ...panel }: { value: keyof typeof TABS; forceMount?: true; children: ReactNode }) {
  return (
    <TabPanel {...panel}>
      <Scroller>
        <Column>{children}</Column>
      </Scroller>
    </TabPanel>
  );
}
