/** Settings: agents, limits and defaults, and the health of what Rota depends on. */
import { useCall } from "@/api/queries";
import { Column, Scroller, TitleBar, Unloaded } from "@/components/page";
import { AgentsSection } from "./agents-section";
import { Diagnosis } from "./diagnosis";
import { SettingsForm } from "./settings-form";

export function SettingsScreen() {
  const settings = useCall("settings.get", {});
  return (
    <>
      <TitleBar title="Settings" />
      <Scroller>
        <Column>
          <AgentsSection />
          {settings.data ? <SettingsForm settings={settings.data} /> : <Unloaded query={settings} />}
          <Diagnosis />
        </Column>
      </Scroller>
    </>
  );
}
