//! The agent programs that Rota can start.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AgentInfo {
    pub id: String,
    pub label: String,
    /// Registered by the user rather than known to Rota.
    pub custom: bool,
    /// Where its program is. Null when it is not installed.
    pub program: Option<String>,
    /// The version that `agents.install` brings.
    pub pinned_version: Option<String>,
    pub installing: bool,
    /// It has reached a usage limit, and its runs wait until then.
    pub parked_until: Option<jiff::Timestamp>,
    /// What `agents.check` last found.
    pub check: Option<AgentCheck>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct AgentCheck {
    /// Null when the agent does not tell before its first prompt.
    pub signed_in: Option<bool>,
    pub version: Option<String>,
    pub models: Vec<Choice>,
    pub default_model: Option<String>,
    pub options: Vec<AgentOption>,
    /// Why it cannot be used.
    pub problem: Option<String>,
    pub remedy: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Choice {
    pub id: String,
    pub name: String,
}

/// A key of `model_options`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AgentOption {
    pub id: String,
    pub name: String,
    pub default: String,
    pub choices: Vec<Choice>,
}

/// Starts nothing.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListAgents {}

/// Starts the agent for a moment, with no prompt, to learn its sign-in, models and options.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckAgent {
    pub agent: String,
}

/// Installs the pinned adapter into the data folder. Progress comes as events; the answer, at the end.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct InstallAgent {
    pub agent: String,
}

/// Lets the runs that a usage limit has parked try again now.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RetryAgent {
    pub agent: String,
}

/// Registers any ACP program, or replaces the one of that name.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddAgent {
    pub name: String,
    pub command: Vec<String>,
    pub env: BTreeMap<String, String>,
    /// The folders where it keeps its login and history, which the sandbox lets it write.
    #[ts(optional)]
    pub state: Option<Vec<String>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveAgent {
    pub agent: String,
}
