//! Why an agent could not do its work.

use crate::LaunchError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AgentErrorKind {
    /// The agent, or something that it needs, is not installed.
    Missing,
    /// Signed out, or the credentials were refused.
    Auth,
    /// A rate or usage limit. The message keeps the provider's words, which may say until when.
    Quota,
    /// The network failed, or the provider is down or overloaded.
    Outage,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct AgentError {
    pub kind: AgentErrorKind,
    pub message: String,
    /// The remedy, where one is known.
    pub hint: Option<String>,
}

impl AgentError {
    pub(crate) fn other(message: impl Into<String>) -> Self {
        Self { kind: AgentErrorKind::Other, message: message.into(), hint: None }
    }

    pub(crate) fn missing(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { kind: AgentErrorKind::Missing, message: message.into(), hint: Some(hint.into()) }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl From<LaunchError> for AgentError {
    fn from(error: LaunchError) -> Self {
        Self::other(error.to_string())
    }
}
