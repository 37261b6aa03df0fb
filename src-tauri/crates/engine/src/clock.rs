//! The wall clock, and lengths of time in words.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};

/// A slot noticed or started this long after its time is late.
pub const LATE: SignedDuration = SignedDuration::from_mins(5);

/// Whole milliseconds, so that an instant is the same after it has been stored.
pub fn now() -> Timestamp {
    Timestamp::from_millisecond(Timestamp::now().as_millisecond()).expect("the present is a valid instant")
}

/// How long to sleep toward `instant`. Timers stand still while the computer sleeps and ignore clock
/// changes, so it is never more than a minute.
pub fn time_until(instant: Timestamp, now: Timestamp) -> Duration {
    Duration::try_from(instant.duration_since(now)).unwrap_or_default().min(Duration::from_secs(60))
}

pub async fn sleep_until(instant: Timestamp) {
    while Timestamp::now() < instant {
        tokio::time::sleep(time_until(instant, Timestamp::now())).await;
    }
}

/// For a person, in the computer's zone.
pub fn local_time(instant: Timestamp) -> String {
    instant.to_zoned(jiff::tz::TimeZone::system()).strftime("%a %-d %b %H:%M %Z").to_string()
}

pub fn minutes(minutes: f64) -> Duration {
    Duration::from_secs_f64(minutes * 60.0)
}

/// "30 minutes", or "3 seconds" for less than a minute.
pub fn in_words(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    let (amount, unit) = if seconds < 60.0 { (seconds, "second") } else { (seconds / 60.0, "minute") };
    let amount = (amount * 10.0).round() / 10.0;
    format!("{amount} {unit}{}", if amount == 1.0 { "" } else { "s" })
}
