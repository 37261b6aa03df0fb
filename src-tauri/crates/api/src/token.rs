//! API tokens, which let a script or a colleague do less than the data folder's owner.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Each role may do all that those before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum TokenRole {
    ViewOnly,
    /// It also starts and cancels runs of saved automations.
    RunOnly,
    Admin,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct TokenInfo {
    pub name: String,
    pub role: TokenRole,
    pub created_at: Timestamp,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListTokens {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct IssueToken {
    pub name: String,
    pub role: TokenRole,
}

// It has no `Debug`, so that a token cannot reach a log.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub info: TokenInfo,
    /// Given this once: Rota keeps only its hash.
    pub token: String,
}

/// It takes effect at once, and ends the token's event streams.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RevokeToken {
    pub name: String,
}
