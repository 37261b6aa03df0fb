//! Durations as people type them.

use std::{fmt, str::FromStr, time::Duration};

use jiff::{SignedDuration, SpanRelativeTo};
use ts_rs::TS;

use crate::{ScheduleError, error::quoted, json_string::json_string};

const DAY: u64 = 86_400;
const LONGEST: Duration = Duration::from_secs(36_500 * DAY);

/// A length of time such as `6h`, `90 minutes` or `1h30m`. A day is 24 hours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, TS)]
#[ts(type = "string")]
pub struct Span(Duration);

json_string!(Span);

impl Span {
    pub const fn from_secs(seconds: u64) -> Self {
        Self(Duration::from_secs(seconds))
    }

    pub const fn duration(self) -> Duration {
        self.0
    }
}

impl FromStr for Span {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let refuse = |why: &str| {
            ScheduleError::new(format!("{} {why}", quoted(text)))
                .with_hint("Give a number and a unit up to weeks, such as 90s, 30 minutes, 1h30m or 2 days.")
        };
        let words = text.to_lowercase().replace(" and ", " ");
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        let span: jiff::Span = words.parse().map_err(|_| refuse("is not a length of time"))?;
        let exact = span
            .to_duration(SpanRelativeTo::days_are_24_hours())
            .map_err(|_| refuse("has no fixed length"))?;
        match Duration::try_from(exact) {
            Ok(duration) if duration <= LONGEST => Ok(Self(duration)),
            Ok(_) => Err(refuse("is longer than 100 years")),
            Err(_) => Err(refuse("is negative")),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let days = self.0.as_secs() / DAY;
        let rest = SignedDuration::new((self.0.as_secs() % DAY) as i64, self.0.subsec_nanos() as i32);
        match (days, rest.is_zero()) {
            (0, _) => write!(f, "{rest:#}"),
            (_, true) => write!(f, "{days}d"),
            (_, false) => write!(f, "{days}d {rest:#}"),
        }
    }
}
