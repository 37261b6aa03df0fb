/** The frame of the window, and the screen that belongs to each address. */
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { Redirect, Route, Router, Switch } from "wouter";
import { useHashLocation } from "wouter/use-hash-location";
import { Failure } from "@/api/failure";
import { Unloaded } from "@/components/page";
import { AutomationScreen } from "@/screens/automation/automation-screen";
import { AutomationsScreen } from "@/screens/automations/automations-screen";
import { CopyScreen, NewScreen } from "@/screens/form/form-screens";
import { DraftScreen, HeartbeatScreen } from "@/screens/form/thread-forms";
import { NoticesScreen } from "@/screens/notices/notices-screen";
import { ProjectScreen } from "@/screens/project/project-screen";
import { RunScreen } from "@/screens/run/run-screen";
import { RunsScreen } from "@/screens/runs/runs-screen";
import { SettingsScreen } from "@/screens/settings/settings-screen";
import { NewThreadScreen } from "@/screens/thread/new-thread-screen";
import { ThreadScreen } from "@/screens/thread/thread-screen";
import { HostNotice } from "@/sidebar/host-notice";
import { Sidebar } from "@/sidebar/sidebar";

export function App() {
  return (
    <Router hook={useHashLocation}>
      <div className="flex h-dvh">
        <Sidebar />
        <main className="my-2 mr-2 flex min-w-0 flex-1 flex-col overflow-hidden rounded-lg border bg-page shadow-xs">
          <HostNotice />
          <Screens />
        </main>
      </div>
    </Router>
  );
}

function Screens() {
  const [location] = useHashLocation();
  // The key gives each address a fresh screen, so nothing typed on one shows on another.
  return (
    <ErrorBoundary key={location} FallbackComponent={Broken}>
      <Switch>
        <Route path="/automations" component={AutomationsScreen} />
        <Route path="/new/:project?">{({ project }) => <NewScreen project={project} />}</Route>
        <Route path="/automations/:id">{({ id }) => <AutomationScreen id={id} />}</Route>
        <Route path="/automations/:id/edit">{({ id }) => <CopyScreen id={id} purpose="edit" />}</Route>
        <Route path="/automations/:id/duplicate">
          {({ id }) => <CopyScreen id={id} purpose="duplicate" />}
        </Route>
        <Route path="/runs" component={RunsScreen} />
        <Route path="/runs/:id">{({ id }) => <RunScreen id={id} />}</Route>
        <Route path="/projects/:id">{({ id }) => <ProjectScreen id={id} />}</Route>
        <Route path="/new-thread/:project">{({ project }) => <NewThreadScreen project={project} />}</Route>
        <Route path="/threads/:id">{({ id }) => <ThreadScreen id={id} />}</Route>
        <Route path="/threads/:id/heartbeat">{({ id }) => <HeartbeatScreen thread={id} />}</Route>
        <Route path="/threads/:id/drafts/:card">
          {({ id, card }) => <DraftScreen thread={id} card={Number(card)} />}
        </Route>
        <Route path="/notices" component={NoticesScreen} />
        <Route path="/settings/:tab?">{({ tab }) => <SettingsScreen tab={tab} />}</Route>
        <Redirect to="/automations" replace />
      </Switch>
    </ErrorBoundary>
  );
}

function Broken({ error, resetErrorBoundary }: FallbackProps) {
  return <Unloaded query={{ error: Failure.from(error), refetch: resetErrorBoundary }} />;
}
