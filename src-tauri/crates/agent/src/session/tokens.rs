//! Token counts in one shape, however an agent divides them.

use std::ops::Add;

use serde_json::Value;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tokens {
    /// With cache writes, and without cache reads.
    pub input: u64,
    /// With reasoning.
    pub output: u64,
    /// Cache reads.
    pub cached: u64,
}

impl Tokens {
    pub fn total(self) -> u64 {
        self.input.saturating_add(self.output).saturating_add(self.cached)
    }

    /// Reads ACP's `usage`. Some agents count cache reads in the input too, or reasoning in the
    /// output: the total shows which.
    pub(super) fn read(usage: &Value) -> Option<Tokens> {
        let count = |name: &str| usage[name].as_u64().unwrap_or(0);
        let total = usage["totalTokens"].as_u64()?;
        let (cached, thought) = (count("cachedReadTokens"), count("thoughtTokens"));
        let input = count("inputTokens").saturating_add(count("cachedWriteTokens"));
        let reading = |(cached_in_input, thought_apart): (u64, u64)| Tokens {
            input: input.saturating_sub(cached_in_input),
            output: count("outputTokens").saturating_add(thought_apart),
            cached,
        };
        let readings = [(0, 0), (0, thought), (cached, 0), (cached, thought)].map(reading);
        let nearest = readings.into_iter().min_by_key(|reading| reading.total().abs_diff(total))?;
        // What the parts do not explain is still spent.
        Some(nearest + Tokens { input: total.saturating_sub(nearest.total()), ..Tokens::default() })
    }
}

impl Add for Tokens {
    type Output = Tokens;

    fn add(self, other: Tokens) -> Tokens {
        Tokens {
            input: self.input.saturating_add(other.input),
            output: self.output.saturating_add(other.output),
            cached: self.cached.saturating_add(other.cached),
        }
    }
}
