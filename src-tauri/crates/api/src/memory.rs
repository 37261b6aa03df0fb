//! The folder that an automation keeps between runs, and its saved versions.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::RunId;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Memory {
    pub folder: String,
    /// Of the latest version.
    pub files: Vec<MemoryFile>,
    /// The last hundred, newest first.
    pub versions: Vec<MemoryVersion>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct MemoryFile {
    pub path: String,
    pub bytes: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct MemoryVersion {
    pub id: String,
    pub at: Timestamp,
    pub description: String,
    pub run_id: Option<RunId>,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GetMemory {
    pub automation: String,
}

/// Refuses a file that is not text, or is over 1 MiB.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ReadMemory {
    pub automation: String,
    pub path: String,
}

/// Refused during a run.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct WriteMemory {
    pub automation: String,
    pub path: String,
    /// Null deletes the file.
    pub text: Option<String>,
    /// The latest version when the edit began. It is refused if the file has changed since.
    pub based_on: Option<String>,
}

/// Makes a new version with the files of an earlier one. Refused during a run.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RestoreMemory {
    pub automation: String,
    pub version: String,
}

/// What one version changed.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GetMemoryPatch {
    pub automation: String,
    pub version: String,
}
