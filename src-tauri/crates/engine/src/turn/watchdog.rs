//! A turn's time limits. They count awake working time: the monotonic clock stands still while the
//! computer sleeps, and the watchdog is held while a person is asked.

use std::time::Duration;

use tokio::time::Instant;

use super::Ending;

pub struct Watchdog {
    timeout: Duration,
    stall: Option<Duration>,
    ends_at: Instant,
    last_activity: Instant,
    held_since: Option<Instant>,
}

impl Watchdog {
    pub fn new(timeout: Duration, stall: Option<Duration>, now: Instant) -> Self {
        Self { timeout, stall, ends_at: now + timeout, last_activity: now, held_since: None }
    }

    /// For work that goes on, having used some of its time.
    pub fn after(self, worked: Duration) -> Self {
        Self { ends_at: self.ends_at - worked.min(self.timeout), ..self }
    }

    pub fn worked(&self, now: Instant) -> Duration {
        self.timeout.saturating_sub(self.ends_at.saturating_duration_since(self.held_since.unwrap_or(now)))
    }

    pub fn note_activity(&mut self, now: Instant) {
        self.last_activity = now;
    }

    pub fn hold(&mut self, held: bool, now: Instant) {
        if held {
            self.held_since.get_or_insert(now);
        } else if let Some(since) = self.held_since.take() {
            self.ends_at += now - since;
            self.last_activity = now;
        }
    }

    fn next_alarm(&self) -> Option<(Instant, Ending)> {
        let stalled = self.stall.map(|limit| (self.last_activity + limit, Ending::Stalled(limit)));
        let alarms = std::iter::once((self.ends_at, Ending::TimedOut(self.timeout))).chain(stalled);
        alarms.min_by_key(|(at, _)| *at).filter(|_| self.held_since.is_none())
    }

    pub async fn alarm(&self) -> Ending {
        let Some((at, ending)) = self.next_alarm() else { return std::future::pending().await };
        tokio::time::sleep_until(at).await;
        ending
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn silence_stalls_and_activity_puts_that_off_until_the_timeout() {
        let start = Instant::now();
        let mut watchdog = Watchdog::new(60 * MINUTE, Some(15 * MINUTE), start);
        assert!(matches!(watchdog.next_alarm(), Some((at, Ending::Stalled(_))) if at == start + 15 * MINUTE));
        watchdog.note_activity(start + 50 * MINUTE);
        assert!(
            matches!(watchdog.next_alarm(), Some((at, Ending::TimedOut(_))) if at == start + 60 * MINUTE)
        );
    }

    #[test]
    fn waiting_for_a_person_counts_toward_neither_limit() {
        let start = Instant::now();
        let mut watchdog = Watchdog::new(20 * MINUTE, Some(15 * MINUTE), start);
        watchdog.hold(true, start + 13 * MINUTE);
        watchdog.hold(true, start + 14 * MINUTE);
        assert!(watchdog.next_alarm().is_none());
        watchdog.hold(false, start + 70 * MINUTE);
        assert!(
            matches!(watchdog.next_alarm(), Some((at, Ending::TimedOut(_))) if at == start + 77 * MINUTE)
        );
    }
}
