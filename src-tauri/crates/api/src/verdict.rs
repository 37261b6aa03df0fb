//! Judgements of an automation's conditions, made after a successful run.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    pub run_id: RunId,
    pub kind: ConditionKind,
    /// The words or the script, as they were for that run.
    pub condition: String,
    pub state: VerdictState,
    pub reason: Option<String>,
    /// Quotations from the runs, which Rota has found there.
    pub evidence: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ConditionKind {
    StopWhen,
    StopCheck,
    WatchFor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VerdictState {
    Pending,
    Met,
    NotMet,
    /// A yes without confidence, or without evidence that could be found.
    Unsure,
    Error,
    /// The condition was edited meanwhile.
    Dropped,
}
