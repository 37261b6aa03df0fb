//! Tells a sign-in problem, a usage limit and an outage from other errors, however an agent words them.

use std::sync::LazyLock;

use agent_client_protocol::Error;
use regex::Regex;
use serde_json::Value;

use super::tool_call::capped;
use crate::catalog::Quirks;
use crate::{AgentError, AgentErrorKind, Known};

const MAX_MESSAGE: usize = 8 * 1024;
const AUTH_REQUIRED: i32 = -32000;

const AUTH_WORDS: &[&str] = &[
    "unauthorized",
    "unauthenticated",
    "authentication",
    "providerautherror",
    "invalid api key",
    "incorrect api key",
    "invalid x api key",
    "api key not valid",
    "api key is missing",
    "invalid credentials",
    "not logged in",
    "token expired",
    "token has expired",
];
const QUOTA_WORDS: &[&str] = &[
    "rate limit",
    "rate limited",
    "usage limit",
    "quota",
    "too many requests",
    "resource exhausted",
    "hit your",
    "reached your",
    "out of usage",
    "out of credits",
    "exhausted your",
    "credit balance",
    "billing error",
];

const OUTAGE_WORDS: &[&str] = &[
    "overloaded",
    "high demand",
    "at capacity",
    "server error",
    "server had an error",
    "service unavailable",
    "bad gateway",
    "gateway timeout",
    "unable to connect",
    "cannot connect to api",
    "connection error",
    "connection failed",
    "connection refused",
    "connection reset",
    "network error",
    "fetch failed",
    "error sending request",
    "stream disconnected",
    "socket hang up",
    "socket connection was closed",
    "request timed out",
    "econnrefused",
    "econnreset",
    "enetunreach",
    "ehostunreach",
    "enotfound",
    "etimedout",
    "eai again",
];

/// Whose errors and messages these are.
#[derive(Clone)]
pub(super) struct Speaker {
    pub label: String,
    pub known: Option<&'static Known>,
}

impl Speaker {
    pub fn quirks(&self) -> &'static Quirks {
        self.known.map_or(&Quirks::PLAIN, |known| &known.quirks)
    }

    pub fn failed_with_error(&self, error: &Error) -> AgentError {
        let data = error.data.as_ref().unwrap_or(&Value::Null);
        let mut text = error.message.clone();
        let detail = [data, &data["details"], &data["message"]].into_iter().find_map(Value::as_str);
        if let Some(detail) = detail.filter(|detail| !text.contains(detail)) {
            text = format!("{text}: {detail}");
        }
        let kind = match error.code.value() {
            AUTH_REQUIRED | 401 => AgentErrorKind::Auth,
            429 => AgentErrorKind::Quota,
            500..600 => AgentErrorKind::Outage,
            _ => kind_of(&format!("{text} {data}")),
        };
        self.error(kind, text.strip_prefix("Internal error: ").unwrap_or(&text))
    }

    pub fn failed_with_text(&self, text: &str) -> AgentError {
        self.error(kind_of(text), text)
    }

    fn error(&self, kind: AgentErrorKind, text: &str) -> AgentError {
        let text = Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("it gave no reason");
        let what = match kind {
            AgentErrorKind::Auth => "is not signed in, or its credentials were refused",
            AgentErrorKind::Quota => "reached a usage limit",
            AgentErrorKind::Outage => "could not reach its provider, or the provider failed",
            _ => "failed",
        };
        let sign_in =
            self.known.map_or("Sign in with the agent's own command, or check its API key.", |k| k.sign_in);
        AgentError {
            kind,
            message: format!("{} {what}: {}", self.label, capped(text, MAX_MESSAGE)),
            hint: (kind == AgentErrorKind::Auth).then(|| sign_in.into()),
        }
    }
}

/// A status code decides where there is one; the provider's words decide otherwise.
fn kind_of(text: &str) -> AgentErrorKind {
    let text = text.to_lowercase();
    // Splitting this way leaves ports, addresses and request ids whole.
    let mut tokens =
        text.split([' ', '\n', '"', ',', '(', ')', '{', '}']).map(|t| t.trim_matches([':', '.']));
    let by_status = tokens.find_map(|token| match token {
        "401" => Some(AgentErrorKind::Auth),
        "429" => Some(AgentErrorKind::Quota),
        _ => None,
    });
    let words = text.replace(['_', '-'], " ");
    // A full disk also speaks of a quota.
    let mentions =
        |phrases: &[&str]| phrases.iter().any(|p| words.contains(p)) && !words.contains("disk quota");
    match by_status {
        Some(kind) => kind,
        None if mentions(QUOTA_WORDS) => AgentErrorKind::Quota,
        None if mentions(AUTH_WORDS) => AgentErrorKind::Auth,
        None if is_outage(&text) => AgentErrorKind::Outage,
        None => AgentErrorKind::Other,
    }
}

fn is_outage(text: &str) -> bool {
    // A bare number may be a count, so it has to open the message or follow a word such as "status".
    static STATUS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(^|status|error|code|http|details)[\s:"]*5(0[0234]|2[0-9])([\s,:."}]|$)"#)
            .expect("a fixed pattern")
    });
    let text = text.to_lowercase();
    let words = text.replace(['_', '-'], " ");
    STATUS.is_match(&text) || OUTAGE_WORDS.iter().any(|phrase| words.contains(phrase))
}
