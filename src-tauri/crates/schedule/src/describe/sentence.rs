//! Joins some days and some times of day into one sentence.

use super::words::{clock, counted, each_of, list, on_days, ranges};
use crate::Weekday;

/// The same days said twice: to open a sentence, and to close one.
pub(super) struct DayWords {
    pub opening: String,
    pub closing: String,
}

impl DayWords {
    pub fn weekly(days: &[Weekday]) -> Self {
        Self { opening: format!("Every {}", each_of(days, "and")), closing: on_days(days) }
    }

    pub fn on(days: &str) -> Self {
        Self { opening: format!("On {days}"), closing: format!(" on {days}") }
    }

    pub fn followed_by(self, words: &str) -> Self {
        Self { opening: self.opening + words, closing: self.closing + words }
    }

    /// These days, at each of the sorted minutes of each of the sorted hours.
    pub fn at(&self, hours: &[u32], minutes: &[u32]) -> String {
        let times: Vec<_> = hours
            .iter()
            .flat_map(|hour| minutes.iter().map(move |minute| hour * 3600 + minute * 60))
            .collect();
        let past = list(minutes.iter().map(|minute| format!(":{minute:02}")));
        let pace = match even_step(&times) {
            Some(3600) if hours.len() == 24 => format!("Every hour at {past}"),
            Some(step) if times[0] == 0 && step * times.len() as u32 == 86_400 && step < 3600 => every(step),
            Some(step) if times.len() > 4 => {
                format!("{} from {} to {}", every(step), clock(times[0]), clock(times[times.len() - 1]))
            }
            _ if times.len() <= 8 => {
                return format!("{} at {}", self.opening, list(times.into_iter().map(clock)));
            }
            _ if hours.len() == 24 => format!("Every hour at {past}"),
            _ => format!(
                "At {} {} of {} {}",
                if minutes.len() == 1 { "minute" } else { "minutes" },
                ranges(minutes, |minute| minute.to_string()),
                if hours.len() == 1 { "hour" } else { "hours" },
                ranges(hours, |hour| hour.to_string())
            ),
        };
        pace + &self.closing
    }
}

fn even_step(times: &[u32]) -> Option<u32> {
    let step = times.get(1)? - times[0];
    times.windows(2).all(|pair| pair[1] - pair[0] == step).then_some(step)
}

fn every(step: u32) -> String {
    let length =
        if step.is_multiple_of(3600) { counted(step / 3600, "hour") } else { counted(step / 60, "minute") };
    format!("Every {length}")
}
