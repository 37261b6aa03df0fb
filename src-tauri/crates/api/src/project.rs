//! Projects: the folders that automations work in.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Budget, ProjectId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Project {
    pub id: ProjectId,
    pub name: String,
    pub path: String,
    pub is_git: bool,
    /// For all its automations together.
    pub budget: Budget,
    pub defaults: Defaults,
}

/// What an automation uses where it names nothing itself: the project's first, then those in Settings.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Defaults {
    pub agent: Option<String>,
    /// Applies only together with the agent beside it, since models belong to one agent.
    pub model: Option<String>,
    pub setup: Option<String>,
    pub copy: Option<Vec<String>>,
    pub max_turns: Option<u64>,
    pub max_tokens: Option<u64>,
    pub max_cost_usd: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListProjects {}

/// Adds a folder, or returns the project that it already is. The path is absolute or starts with `~`.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AddProject {
    pub path: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct UpdateProject {
    pub project: ProjectId,
    pub name: String,
    pub budget: Budget,
    pub defaults: Defaults,
}

/// Takes a project that has no automations off the list. Its folder and its history stay.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveProject {
    pub project: ProjectId,
}
