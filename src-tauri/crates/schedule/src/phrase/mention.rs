//! Finds each run of time words in a request.

use std::ops::Range;

use super::{
    grammar::{self, Phrase},
    opening,
    part::Part,
    stop::Stop,
    tie::{self, Tie, opens_task, task_share},
    token::{Token, searched},
    vocabulary::sentence_before,
};

#[derive(Clone, Debug)]
pub(super) struct Mention {
    pub phrases: Vec<Phrase>,
    pub tie: Tie,
    /// Nothing of the task comes before it in its sentence.
    pub opens: bool,
    /// Nothing comes after it before the next pause.
    pub closes: bool,
    /// Punctuation or an "and" parts it from the words before.
    pub set_off: bool,
}

impl Mention {
    pub fn tokens(&self) -> Range<usize> {
        self.phrases[0].tokens.start..self.phrases[self.phrases.len() - 1].tokens.end
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        self.phrases.iter().flat_map(|phrase| &phrase.parts)
    }

    pub fn repeats(&self) -> bool {
        self.parts().any(Part::repeats)
    }
}

pub(super) fn find(tokens: &[Token], stops: &[Stop]) -> Vec<Mention> {
    let (mut mentions, mut at) = (Vec::<Mention>::new(), 0);
    let mut stops = stops.iter().peekable();
    while at < tokens.len() {
        if let Some(stop) = stops.next_if(|stop| stop.tokens.start <= at) {
            at = at.max(stop.tokens.end);
            continue;
        }
        let visible = &tokens[..stops.peek().map_or(tokens.len(), |stop| stop.tokens.start)];
        let mut phrases = if tokens[at].glued { Vec::new() } else { grammar::clause(visible, at) };
        if phrases.is_empty() {
            at = searched(tokens, at + 1);
            continue;
        }
        if phrases.len() > 1 && opens_task(visible, &phrases) {
            phrases.pop();
        }
        let before = sentence_before(tokens, at);
        let opens = opening::is_filler(before);
        let mut tie = tie::of(visible, before, &phrases, opens);
        if let Some(own) = (!opens).then(|| task_share(tokens, before, &phrases, tie)).flatten() {
            phrases.truncate(own);
            tie = if tie == Tie::Doing { tie } else { Tie::Bound };
        }
        at = phrases[phrases.len() - 1].tokens.end;
        let closes = visible.get(at).is_none_or(|next| next.is_pause() || next.is("please thanks and"));
        let set_off =
            before.last().is_none_or(|last| last.is_pause() || last.is("and but then also again or"));
        mentions.push(Mention { phrases, tie, opens, closes, set_off });
        at = searched(tokens, at);
    }
    mentions
}
