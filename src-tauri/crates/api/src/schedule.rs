//! Questions about schedules. They save nothing, and use the scheduler's own function.

use jiff::Timestamp;
use rota_schedule::{ReadingKind, Schedule, Zone};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Says a schedule in words with its next five runs, or refuses it with the cause.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PreviewSchedule {
    pub schedule: Schedule,
    /// The automation being edited: an unchanged interval keeps its phase.
    pub automation: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SchedulePreview {
    pub description: String,
    pub next: Vec<Timestamp>,
}

/// Reads cron, an RRULE or a phrase.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReadSchedule {
    pub text: String,
    /// The computer's zone unless given.
    pub timezone: Option<Zone>,
    /// Stands for now.
    pub after: Option<Timestamp>,
    /// 5 unless given; at most 1,000.
    pub count: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct ScheduleReading {
    pub kind: ReadingKind,
    pub description: Option<String>,
    pub timezone: Zone,
    pub next: Vec<Timestamp>,
    pub task: Option<String>,
    pub max_runs: Option<u32>,
    pub stop_when: Option<String>,
    pub question: Option<String>,
    pub schedule: Option<Schedule>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListZones {}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Zones {
    pub system: Zone,
    pub names: Vec<String>,
}
