//! Masks what arrives in pieces, wherever the pieces happen to be cut.

use std::sync::Arc;

use crate::MARK;
use crate::mask::Forms;

/// All that it gives, joined, equals [`Mask::apply`](crate::Mask::apply) of all that it was given.
pub struct MaskedStream(Option<Sieve>);

impl MaskedStream {
    pub(crate) fn new(forms: Option<Arc<Forms>>) -> Self {
        Self(forms.map(Sieve::new))
    }

    /// Holds back only an end that could be the start of a secret.
    pub fn push(&mut self, text: &str) -> String {
        self.0.as_mut().map_or_else(|| text.into(), |sieve| as_text(sieve.push(text.as_bytes())))
    }

    /// Gives what was held back. The stream can then be used afresh.
    pub fn finish(&mut self) -> String {
        self.0.as_mut().map(|sieve| as_text(sieve.finish())).unwrap_or_default()
    }
}

fn as_text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).expect("forms are text, so they start and end between characters")
}

/// The same for bytes, since a file need not be text.
pub(crate) struct Sieve {
    forms: Arc<Forms>,
    held: Vec<u8>,
    /// How many of the held bytes the last mark already stands for.
    covered: usize,
    pub has_found: bool,
}

impl Sieve {
    pub fn new(forms: Arc<Forms>) -> Self {
        Self { forms, held: Vec::new(), covered: 0, has_found: false }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.held.extend_from_slice(bytes);
        self.release(self.forms.undecided_from(&self.held))
    }

    pub fn finish(&mut self) -> Vec<u8> {
        self.release(self.held.len())
    }

    /// Every secret that starts before `cut` is there in full.
    fn release(&mut self, cut: usize) -> Vec<u8> {
        let mut released = Vec::with_capacity(cut);
        let mut done = self.covered;
        for secret in self.forms.find(&self.held).into_iter().take_while(|secret| secret.start < cut) {
            if secret.start >= done {
                released.extend_from_slice(&self.held[done..secret.start]);
                released.extend_from_slice(MARK.as_bytes());
            }
            done = done.max(secret.end);
            self.has_found = true;
        }
        released.extend_from_slice(&self.held[done.min(cut)..cut]);
        self.covered = done.saturating_sub(cut);
        self.held.drain(..cut);
        released
    }
}
