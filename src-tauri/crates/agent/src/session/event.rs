//! What happens during a turn, in the same shape for every agent.

use tokio::sync::oneshot;

use crate::{AgentError, Tokens};

#[derive(Debug)]
pub enum Event {
    /// A chunk of the answer.
    Text(String),
    /// A chunk of reasoning.
    Thought(String),
    /// The whole present state of a call. It replaces earlier ones with the same id.
    Tool(ToolCall),
    Plan(Vec<PlanStep>),
    /// `context_used` is how full the context is. `cost_usd` is cumulative for the session.
    Usage {
        context_used: u64,
        context_size: u64,
        cost_usd: Option<f64>,
    },
    Permission(PermissionRequest),
    Ended(TurnEnd),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanStep {
    pub text: String,
    pub done: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ToolCall {
    pub id: String,
    pub title: String,
    pub kind: ToolKind,
    pub status: ToolStatus,
    pub command: Option<String>,
    /// Where the command runs, if the agent says.
    pub folder: Option<String>,
    pub paths: Vec<String>,
    pub edits: Vec<FileEdit>,
    pub output: Option<String>,
    pub mcp: Option<McpCall>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolKind {
    Read,
    Edit,
    Execute,
    Fetch,
    Mcp,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ToolStatus {
    #[default]
    Pending,
    Running,
    Done,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEdit {
    pub path: String,
    pub old: Option<String>,
    pub new: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct McpCall {
    pub server: String,
    pub tool: String,
}

/// The agent waits for the answer. Dropping the request denies it.
#[derive(Debug)]
pub struct PermissionRequest {
    pub call: ToolCall,
    pub(super) verdict: oneshot::Sender<bool>,
}

impl PermissionRequest {
    /// Allows this one call, never later ones.
    pub fn allow(self) {
        // Nobody listens once the turn is cancelled or the agent has gone.
        let _ = self.verdict.send(true);
    }

    pub fn deny(self) {
        let _ = self.verdict.send(false);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurnEnd {
    pub result: Result<Stop, AgentError>,
    pub tokens: Option<Tokens>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Finished,
    /// Codex also stops this way after a denied edit or command.
    Cancelled,
    Refusal,
    /// The limit on tokens or model calls in one turn.
    Limit,
}
