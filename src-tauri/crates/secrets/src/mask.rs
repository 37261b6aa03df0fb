//! Finds secrets in text, and replaces them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use crate::{MaskedStream, Secret, forms};

/// What stands in a secret's place. Secrets that overlap share one.
pub const MARK: &str = "***";

/// The default masks nothing.
#[derive(Clone, Default)]
pub struct Mask(pub(crate) Option<Arc<Forms>>);

/// Every spelling of every secret.
pub(crate) struct Forms {
    sorted: Vec<String>,
    searcher: AhoCorasick,
}

impl Mask {
    pub fn new<'a>(secrets: impl IntoIterator<Item = &'a Secret>) -> Self {
        let mut sorted: Vec<_> = secrets.into_iter().flat_map(forms::of).collect();
        if sorted.is_empty() {
            return Self::default();
        }
        sorted.sort();
        sorted.dedup();
        // A DFA would take a kilobyte for each byte of a long key.
        let searcher = AhoCorasick::builder().kind(Some(AhoCorasickKind::NoncontiguousNFA)).build(&sorted);
        let searcher = searcher.expect("secrets are far smaller than the searcher's limit");
        Self(Some(Arc::new(Forms { sorted, searcher })))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn apply<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !self.0.as_ref().is_some_and(|forms| forms.searcher.is_match(text)) {
            return text.into();
        }
        let mut stream = self.stream();
        (stream.push(text) + &stream.finish()).into()
    }

    /// For text that arrives in pieces.
    pub fn stream(&self) -> MaskedStream {
        MaskedStream::new(self.0.clone())
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Mask").finish_non_exhaustive()
    }
}

impl Forms {
    /// Every occurrence, overlapping ones too, in the order of their starts.
    pub fn find(&self, bytes: &[u8]) -> Vec<Range<usize>> {
        let mut found: Vec<_> = self.searcher.find_overlapping_iter(bytes).map(|at| at.range()).collect();
        found.sort_by_key(|range| range.start);
        found
    }

    /// Where the longest end of `bytes` begins that more bytes could make into a form.
    pub fn undecided_from(&self, bytes: &[u8]) -> usize {
        let earliest = bytes.len().saturating_sub(self.searcher.max_pattern_len());
        let could_grow = |end: &[u8]| {
            let next = self.sorted.partition_point(|form| form.as_bytes() <= end);
            self.sorted.get(next).is_some_and(|form| form.as_bytes().starts_with(end))
        };
        (earliest..bytes.len()).find(|start| could_grow(&bytes[*start..])).unwrap_or(bytes.len())
    }
}
