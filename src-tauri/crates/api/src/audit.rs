//! Who changed what.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, RunId, ThreadId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct AuditEntry {
    /// Later entries have greater ids.
    pub id: i64,
    pub at: Timestamp,
    pub actor: Actor,
    /// Such as "Edited “Nightly”: permissions, schedule".
    pub what: String,
    pub automation_id: Option<AutomationId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Actor {
    Window,
    CommandLine,
    /// A browser or a script that has the data folder's own token.
    OwnerToken,
    Token {
        name: String,
    },
    /// In a run; with only a thread, in a chat; with neither, outside Rota.
    Agent {
        run: Option<RunId>,
        thread: Option<ThreadId>,
    },
    /// By a policy, as when failures pause an automation.
    Rota,
}

/// Newest first.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListAudit {
    /// A name or an id.
    pub automation: Option<String>,
    /// The id of the last entry of the page before.
    pub before: Option<i64>,
    /// 100 unless given; at most 10,000.
    pub limit: Option<u32>,
}
