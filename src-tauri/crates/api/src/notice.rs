//! Things that Rota has to tell a person, kept until they are dismissed.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, NoticeId, RunId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Notice {
    pub id: NoticeId,
    pub automation_id: AutomationId,
    pub run_id: RunId,
    pub title: String,
    pub text: String,
    pub created_at: Timestamp,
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
