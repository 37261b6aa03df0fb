//! Rules on what agents may do, and the record of what they were refused.

use rota_policy::PermissionRule;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, ProjectId, RuleId, ToolKind};

/// What a rule or a budget covers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Scope {
    Everything,
    Project { project: ProjectId },
    Automation { automation: AutomationId },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SavedRule {
    pub id: RuleId,
    pub scope: Scope,
    pub rule: PermissionRule,
}

/// Who or what has decided on a request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Ground {
    pub by: Decider,
    /// A sentence.
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Person,
    /// One that a person saved.
    Rule,
    /// The level of permissions, with the rules that Rota ships.
    Level,
    /// The model call under Auto.
    Judge,
    /// A deadline, a limit, or the end of the turn.
    Rota,
}

/// Something that a run's agent asked for and did not get.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Refusal {
    pub title: String,
    pub kind: ToolKind,
    /// As `server/tool`.
    pub mcp_tool: Option<String>,
    pub command: Option<String>,
    pub paths: Vec<String>,
    pub ground: Ground,
    /// False if a deny rule or Read-only forbids it, which `runs.continue` does not override.
    pub can_be_allowed: bool,
}

/// Whether programs are kept to their workspace.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Sandboxing {
    Sandboxed { name: String },
    FullAccess,
    Unavailable { reason: String, remedy: String },
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListRules {}

/// It applies at once, to runs in progress too. Adding a rule that is there gives that one.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddRule {
    pub scope: Scope,
    pub rule: PermissionRule,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveRule {
    pub rule: RuleId,
}

/// Allows what a blocked run was refused, once, in a new run that goes on in the same thread and workspace.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ContinueRun {
    pub run: String,
}
