//! Notices a schedule in another language, where "9:00" alone would be read and the rest lost.

use super::{
    grammar::Phrase,
    part::{Ask, Part},
    token::{SEARCHED, Token},
    vocabulary::{DETERMINERS, VERBS},
};
use crate::Doubt;

const TIME_WORDS: &str = "cada días dias diariamente mañana amanhã lunes viernes minutos horas jeden jede alle \
    täglich stündlich werktags morgen uhr minuten stunden montags tous toutes chaque demain heures lundi ogni \
    domani minuti elke iedere varje hver codziennie setiap mỗi каждый каждые каждую ежедневно завтра щодня";
const TIME_SIGNS: [char; 9] = ['每', '毎', '点', '點', '時', '分', '매', '시', '明'];
const ENGLISH: &str = "and or of to for with in on is are it me all new if from how what why does do my";

pub(super) fn doubt(tokens: &[Token], phrases: &[Phrase], commanded: bool) -> Option<Ask> {
    let tokens = &tokens[..tokens.len().min(SEARCHED)];
    let parts = || phrases.iter().flat_map(|phrase| &phrase.parts);
    let says_day = parts().any(|part| part.repeats() || matches!(part, Part::Dates(_) | Part::Delay(_)));
    let timed = tokens.iter().any(|word| word.is(TIME_WORDS) || word.word.contains(TIME_SIGNS));
    let words = || tokens.iter().filter(|word| word.word.starts_with(char::is_alphabetic));
    let english =
        words().any(|word| word.is(VERBS) || word.is(DETERMINERS) || word.is(ENGLISH) || word.is("at"));
    let other = !english && (words().count() > 3 || words().any(|word| !word.word.is_ascii()));
    let numbered = tokens.iter().any(Token::is_number);
    let cron = tokens
        .windows(2)
        .any(|pair| pair[0].is("*") && pair[1].is("*") && pair[0].span.end < pair[1].span.start);
    let unreadable = match commanded {
        true => timed || other || cron,
        false => {
            (timed && numbered) || (other && !phrases.is_empty() && words().any(|word| !word.word.is_ascii()))
        }
    };
    let question =
        "Rota cannot read that schedule. When should this run? For example: every weekday at 9:00.";
    (unreadable && !says_day).then(|| Ask { doubt: Doubt::Unreadable, question: question.into() })
}
