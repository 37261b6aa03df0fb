//! Connections: what a run needs to reach one service, under one name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ProjectId, Reason, Task};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct ConnectionSpec {
    pub name: String,
    pub login: Option<Login>,
    /// The secrets that a run gets as variables.
    pub secrets: Vec<String>,
    /// What a run may read although the sandbox would hide it. Absolute, or starting with `~/`.
    pub paths: Vec<String>,
    pub servers: Vec<McpServer>,
    /// Whether runs that outside text started get it too. Each of its secrets must allow that as well.
    pub outside_text: bool,
}

/// A login of the user's, from which the host takes a token for each run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Login {
    Github,
    /// Null: the profile that `aws` uses by default.
    Aws {
        profile: Option<String>,
    },
}

/// In the values of `env` and `headers`, `${NAME}` stands for that secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum McpServer {
    Stdio {
        name: String,
        command: Vec<String>,
        #[serde(default)]
        env: BTreeMap<String, String>,
    },
    Http {
        name: String,
        url: String,
        #[serde(default)]
        headers: BTreeMap<String, String>,
    },
}

impl McpServer {
    pub fn name(&self) -> &str {
        let (Self::Stdio { name, .. } | Self::Http { name, .. }) = self;
        name
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ConnectionInfo {
    #[serde(flatten)]
    pub spec: ConnectionSpec,
    /// It exists without being saved, and removing it only undoes its changes.
    pub built_in: bool,
    /// What names it, such as "the automation “Nightly”".
    pub used_by: Vec<String>,
    /// What to tell whoever grants it, if it lends a token.
    pub caution: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListConnections {}

/// Makes a connection, or replaces the one of that name.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveConnection {
    pub connection: ConnectionSpec,
}

/// Refused while an automation names it, unless it is built in.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveConnection {
    pub name: String,
}

/// Gathers all that a run would get. It starts no MCP server.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CheckConnection {
    pub name: String,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct ConnectionCheck {
    /// Why a run could not have it now.
    pub problem: Option<Reason>,
    /// Names only.
    pub variables: Vec<String>,
    pub paths: Vec<String>,
    pub servers: Vec<String>,
}

/// The connections that a task picks with `#name`, or plainly needs. Quick enough to call while a person types.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct SuggestConnections {
    pub project: ProjectId,
    pub task: Task,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SuggestedConnection {
    pub name: String,
    /// The prompt has `#name`. Saving picks the connection, unless the saved prompt had that already.
    pub mentioned: bool,
    /// A sentence.
    pub why: String,
}
