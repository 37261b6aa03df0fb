//! Remarks away from the schedule clause that qualify or correct it, in words that the grammar does not read.

use std::ops::Range;

use super::{
    grammar::{Phrase, dates::month, length::period, weekdays::weekday},
    part::{Ask, Part},
    token::{Token, searched},
    vocabulary::next_where,
};

/// Each becomes a question, so that it is not taken for part of the task.
pub(super) fn find(tokens: &[Token], taken: &[Range<usize>]) -> Vec<Phrase> {
    let is_taken = |at: usize| taken.iter().any(|range| range.contains(&at));
    let places = (0..tokens.len()).filter(|at| searched(tokens, *at) == *at && !is_taken(*at));
    let remark = |at: usize| {
        let end = next_where(tokens, at + 1, Token::is_pause);
        let opens = at == 0 || tokens[at - 1].is_pause();
        let question = doubt(&tokens[at..], end - at, opens, at == 0)?;
        let end = (at..end).find(|at| is_taken(*at)).unwrap_or(end);
        Some(Phrase::of(Part::Unclear(Ask::ambiguous(question)), at..end))
    };
    places.filter_map(remark).take(1).collect()
}

/// `length` is that of the clause with which `words` begin.
fn doubt(words: &[Token], length: usize, opens: bool, is_first: bool) -> Option<&'static str> {
    let starts = |lists: &[&str]| {
        lists.len() <= words.len() && lists.iter().zip(words).all(|(list, word)| word.is(list))
    };
    let names_days = |at: usize| month(&mut &words[at..]).is_ok() || weekday(&mut &words[at..]).is_ok();
    if starts(&["for", "the", "rest", "of", "the this"]) && length == 6 && period(&mut &words[5..]).is_ok() {
        return Some("On which day should it end? For example: until Friday.");
    }
    if opens && starts(&["only", "do run", "this it", "in on during"]) && (4..length).any(names_days) {
        return Some("On which days should it run?");
    }
    if opens && length <= 5 && (starts(&["i'm im we're", "in"]) || starts(&["i we", "am are live", "in"])) {
        return Some("Which time zone is that in?");
    }
    let corrects = starts(&["no", "wait"]) || starts(&["i", "mean meant"]) || starts(&["actually sorry"]);
    if opens && !is_first && corrects && words.iter().take(5).any(Token::is_number) {
        return Some("Which time should it be?");
    }
    (opens && (starts(&["now", "and", "then", "every"]) || starts(&["now", "and", "every"]))).then_some(
        "A schedule starts at its next time, and Run now runs it at once. How often should it run?",
    )
}
