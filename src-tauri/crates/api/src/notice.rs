//! Things that Rota has to tell a person, kept until they are dismissed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, NoticeId, RunId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Notice {
    pub id: NoticeId,
    pub kind: NoticeKind,
    /// With `run_id`, the run that raised it. It may concern others too.
    pub automation_id: AutomationId,
    pub run_id: RunId,
    pub title: String,
    pub text: String,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// What `watch-for` names has happened.
    Watch,
    /// A request waits. It goes when that is decided.
    Approval,
    Budget,
    /// An agent is parked. It goes when the agent works again, as does `SignIn`.
    Quota,
    SignIn,
}

/// Newest first.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListNotices {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DismissNotice {
    pub notice: NoticeId,
}
