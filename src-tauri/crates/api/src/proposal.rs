//! What agents ask for and only a person may grant.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, Definition, ProjectId, ProposalId, ThreadId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Proposal {
    pub id: ProposalId,
    pub automation_id: AutomationId,
    pub kind: ProposalKind,
    pub state: ProposalState,
    /// The automation as Accept would leave it.
    pub definition: Definition,
    /// The authority that Accept would give, a sentence each.
    pub grants: Vec<String>,
    /// Why the agent wants it paused.
    pub reason: Option<String>,
    /// Null for an agent outside Rota.
    pub thread_id: Option<ThreadId>,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProposalKind {
    Create,
    Update,
    Pause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ProposalState {
    Open,
    Accepted,
    Dismissed,
    /// By a later proposal or an edit, so that Accept always grants what was shown.
    Superseded,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GetProposal {
    pub proposal: ProposalId,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AcceptProposal {
    pub proposal: ProposalId,
}

/// A proposed automation is dropped with its proposal.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DismissProposal {
    pub proposal: ProposalId,
}

/// Calls one of the agent tools for an agent outside Rota. The reply is the tool's text.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CallTool {
    pub project: ProjectId,
    pub tool: String,
    #[ts(type = "unknown")]
    pub arguments: serde_json::Value,
}
