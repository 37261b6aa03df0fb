//! The table of calls: each method's name, request and reply.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::*;

/// A request, tied to its method and its reply.
pub trait Call: Serialize + DeserializeOwned + Send + 'static {
    const METHOD: &'static str;
    type Reply: Serialize + DeserializeOwned + Send;
}

#[derive(TS)]
pub struct Signature<Request, Reply> {
    pub request: Request,
    pub reply: Reply,
}

macro_rules! calls {
    ($($method:literal: $request:ident -> $reply:ty;)*) => {
        $(impl Call for $request {
            const METHOD: &'static str = $method;
            type Reply = $reply;
        })*

        /// Every method, by name. It exists to give TypeScript the same table.
        #[derive(TS)]
        #[allow(non_snake_case)]
        pub struct Calls {
            $(#[ts(rename = $method)] pub $request: Signature<$request, $reply>,)*
        }
    };
}

calls! {
    "projects.list": ListProjects -> Vec<Project>;
    "projects.add": AddProject -> Project;
    "projects.update": UpdateProject -> Project;
    "projects.remove": RemoveProject -> ();

    "automations.list": ListAutomations -> Vec<Automation>;
    "automations.get": GetAutomation -> Automation;
    "automations.create": CreateAutomation -> Automation;
    "automations.update": UpdateAutomation -> Automation;
    "automations.pause": PauseAutomation -> Automation;
    "automations.resume": ResumeAutomation -> Automation;
    "automations.restart": RestartAutomation -> Automation;
    "automations.delete": DeleteAutomation -> Automation;

    "runs.start": StartRun -> Run;
    "runs.once": RunOnce -> Run;
    "runs.list": ListRuns -> Vec<Run>;
    "runs.get": GetRun -> RunDetail;
    "runs.transcript": GetRunTranscript -> EntryPage;
    "runs.patch": GetPatch -> Patch;
    "runs.cancel": CancelRun -> Run;
    "runs.answer": AnswerRun -> Run;
    "runs.continue": ContinueRun -> Run;

    "rules.list": ListRules -> Vec<SavedRule>;
    "rules.add": AddRule -> SavedRule;
    "rules.remove": RemoveRule -> ();

    "spending.get": GetSpending -> Spending;
    "spending.forecast": GetForecast -> Forecast;

    "threads.list": ListThreads -> Vec<Thread>;
    "threads.get": GetThread -> Thread;
    "threads.create": CreateThread -> Thread;
    "threads.rename": RenameThread -> ();
    "threads.delete": DeleteThread -> ();
    "threads.transcript": GetThreadTranscript -> EntryPage;
    "threads.send": SendMessage -> Sent;
    "threads.send_as_chat": SendAsChat -> ();
    "threads.typing": NoteTyping -> ();
    "threads.stop": StopThread -> ();
    "threads.answer": AnswerThread -> ();

    "proposals.get": GetProposal -> Proposal;
    "proposals.accept": AcceptProposal -> Automation;
    "proposals.dismiss": DismissProposal -> Automation;
    "tools.call": CallTool -> String;

    "memory.get": GetMemory -> Memory;
    "memory.read": ReadMemory -> String;
    "memory.write": WriteMemory -> ();
    "memory.restore": RestoreMemory -> ();
    "memory.patch": GetMemoryPatch -> Patch;

    "notices.list": ListNotices -> Vec<Notice>;
    "notices.dismiss": DismissNotice -> ();

    "schedule.preview": PreviewSchedule -> SchedulePreview;
    "schedule.read": ReadSchedule -> ScheduleReading;
    "schedule.zones": ListZones -> Zones;

    "agents.list": ListAgents -> Vec<AgentInfo>;
    "agents.check": CheckAgent -> AgentInfo;
    "agents.install": InstallAgent -> AgentInfo;
    "agents.retry": RetryAgent -> AgentInfo;
    "agents.add": AddAgent -> AgentInfo;
    "agents.remove": RemoveAgent -> ();

    "settings.get": GetSettings -> Settings;
    "settings.save": SaveSettings -> Settings;
    "host.get": GetHost -> HostInfo;
    "host.diagnose": Diagnose -> Vec<Finding>;
}
