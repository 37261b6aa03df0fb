//! Why a schedule, or a part of one, is refused.

/// The cause of a refusal, with a remedy where there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ScheduleError {
    cause: String,
    hint: Option<String>,
}

impl ScheduleError {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: None }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// What to do about it, as a sentence.
    pub fn hint(&self) -> Option<String> {
        self.hint.clone()
    }
}

/// Quotes the user's text for a message, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}
