//! Secrets. A value goes in, and no call gives it out again.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SecretInfo {
    /// Also the name of the variable that a run gets.
    pub name: String,
    pub source: SecretSource,
    /// Whether runs that outside text started get it too.
    pub outside_text: bool,
    /// What names it, such as "the automation “Nightly”".
    pub used_by: Vec<String>,
    /// Why its variable or file gives no value now. The keyring is not asked.
    pub problem: Option<String>,
    /// What to tell whoever grants it.
    pub caution: String,
    pub updated_at: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SecretSource {
    Keyring,
    /// Of the host's own environment.
    Variable {
        name: String,
    },
    File {
        path: String,
    },
}

// It has no `Debug`, so that a value cannot reach a log.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum NewSecretSource {
    Keyring { value: String },
    Variable { name: String },
    File { path: String },
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListSecrets {}

/// Makes a secret, or changes the parts that are given. A new one needs a source.
#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SetSecret {
    pub name: String,
    pub source: Option<NewSecretSource>,
    pub outside_text: Option<bool>,
}

/// Refused while an automation or a connection names it.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RemoveSecret {
    pub name: String,
}
