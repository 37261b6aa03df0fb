//! What is left of a request once its schedule is cut out.

use std::ops::Range;

use super::{opening, token::Token, vocabulary::sentence_before};

/// The task as it was typed, with its lines, less the marks and links that held the schedule in place.
pub(super) fn without(tokens: &[Token], text: &str, taken: Vec<Range<usize>>) -> Option<String> {
    let mut kept = vec![true; tokens.len()];
    for range in taken {
        kept[widened(tokens, range)].fill(false);
    }
    // What opens the task: "every day, | please | check".
    let mut first = 0;
    while first < tokens.len() {
        let bullet = tokens[first].is("- *") && (first == 0 || tokens[first - 1].is("\n"));
        let loose = !kept[first]
            || (tokens[first].is(", : ; . - \n ! to")
                && !bullet
                && !tokens.get(first + 1).is_some_and(|next| next.glued));
        let room = kept[first..].iter().take(40).take_while(|kept| **kept).count();
        match if loose { 1 } else { opening::length(&tokens[first..first + room]) } {
            0 => break,
            count => first += count,
        }
    }
    kept[..first].fill(false);
    let left: Vec<_> =
        tokens.iter().zip(&kept).filter(|(_, kept)| **kept).map(|(word, _)| word.clone()).collect();
    if opening::is_filler(&left) {
        return None;
    }
    let mut task = String::new();
    for (at, word) in tokens.iter().enumerate().filter(|(at, _)| kept[*at]) {
        if at > 0 && kept[at - 1] {
            task += &text[tokens[at - 1].span.end..word.span.start];
        } else if word.is_pause() && !word.is("( - *") {
            task.truncate(task.trim_end_matches([',', ';', ' ']).len());
            if task.ends_with(['.', '\n', '!', '?']) && !word.is("\n") {
                continue;
            }
        } else if !task.is_empty() && !task.ends_with('\n') {
            task.push(' ');
        }
        task += &text[word.span.clone()];
    }
    Some(task.trim_end_matches([',', ';', ' ', '\n', '\r']).into())
}

fn widened(tokens: &[Token], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    let is = |at: usize, words| tokens.get(at).is_some_and(|word| word.is(words) && !word.glued);
    let before = sentence_before(tokens, start);
    if tokens.get(end).is_none_or(Token::ends_sentence) && !before.is_empty() && opening::is_filler(before) {
        return start - before.len()..end;
    }
    let open = tokens[start..end].iter().filter(|word| word.is("( [")).count()
        > tokens[start..end].iter().filter(|word| word.is(") ]")).count();
    if is(end, ") ]") && (open || (start > 0 && is(start - 1, "( ["))) {
        (start, end) = (start - usize::from(!open), end + 1);
    }
    if start > 1 && is(start - 1, "run runs") && is(start - 2, "to that") {
        start -= 2;
    }
    if tokens.get(end).is_none_or(Token::is_pause) {
        while start > 0 && is(start - 1, ", ; - : and then but or for") {
            start -= 1;
        }
    }
    start..end
}
