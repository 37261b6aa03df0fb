//! How firmly the words around a mention of time hold it in the task.

use super::{
    grammar::{self, Phrase},
    opening,
    part::{Day, Length, Part, Period, Point},
    token::Token,
    vocabulary::{DETERMINERS, DOINGS, RELATIVES, SUBORDINATORS, is_participle, is_verb},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tie {
    Free,
    /// In a side clause, where it may be either's: "see whether it passed in 20 minutes".
    Loose,
    /// What something is said to do: "the job that runs every hour".
    Doing,
    /// It describes a noun: "the daily report".
    Adjective,
    /// The task's own: "commits since Monday".
    Bound,
}

/// Whether a noun follows, so that the words before may describe it.
fn before_noun(tokens: &[Token], end: usize) -> bool {
    let little = "to and then but so if until while for with in on at by from as when unless except i we you can \
                  could starting thanks or";
    tokens.get(end).is_some_and(|next| !next.is_pause() && !next.is(little) && !next.is(DETERMINERS))
}

/// Words such as "daily" or "Friday", with no "every", "on" or "at" to make them a schedule.
fn is_bare(tokens: &[Token], phrase: &Phrase) -> bool {
    !tokens[phrase.tokens.start].is("every each on at @ in once twice for until from between starting after")
}

/// Whether the last phrase is the first words of the task: "at 9, weekly report for the team".
pub(super) fn opens_task(tokens: &[Token], phrases: &[Phrase]) -> bool {
    let Some((last, others)) = phrases.split_last() else { return false };
    let end = last.tokens.end;
    let repeats = others.iter().flat_map(|phrase| &phrase.parts).any(Part::repeats);
    let describes = is_bare(tokens, last) && before_noun(tokens, end);
    match last.parts.first() {
        Some(Part::Pace(_)) => describes && repeats,
        Some(Part::Once | Part::MonthDays(_) | Part::Count(_)) => describes && !is_verb(&tokens[end]),
        _ => false,
    }
}

pub(super) fn of(tokens: &[Token], before: &[Token], phrases: &[Phrase], opens: bool) -> Tie {
    let (first, end) = (&phrases[0], phrases[phrases.len() - 1].tokens.end);
    let parts = || phrases.iter().flat_map(|phrase| &phrase.parts);
    let (repeats, bare) = (parts().any(Part::repeats), is_bare(tokens, first));
    let after = |words| before.last().is_some_and(|last| last.is(words));
    let noun_next = before_noun(tokens, end);
    let described =
        after("the a an my our your their its last") || (after(DETERMINERS) && noun_next && !opens);
    let alone = phrases.len() == 1 && noun_next && !(opens && is_verb(&tokens[end]));
    let adverb = first.tokens.len() == 1 && matches!(first.parts.first(), Some(Part::Pace(_)));
    if (bare && (described || (alone && (adverb || !opens)))) || (alone && counts_noun(tokens, first)) {
        return Tie::Adjective;
    }
    let past =
        tokens.get(end).is_some_and(|next| next.is("yesterday ago last earlier")) || after("yesterday");
    let looked_at = after("look looking") && !grammar::clock::is_evident(&tokens[first.tokens.clone()]);
    if (past || (looked_at && matches!(first.parts[..], [Part::Times(_)]))) && !repeats {
        return Tie::Bound;
    }
    if opens {
        return Tie::Free;
    }
    let stretch = &before[before.iter().rposition(Token::is_pause).map_or(0, |pause| pause + 1)..];
    let stretch = &stretch[opening::length(stretch)..];
    let has = |words| stretch.iter().skip(1).any(|word| word.is(words));
    let relative = has(RELATIVES) || has("no without haven't hasn't not");
    let side = relative || has(SUBORDINATORS) || has("sure");
    let acts = stretch.len() > 1 && after(DOINGS) && {
        let lead = &stretch[stretch.len() - 2];
        let noun = after("run runs out times fire triggers starts retries restarts crashes resets");
        lead.is("to that which it should will is are timed") || (side && !lead.is("is")) || !noun
    };
    let governed = after("since than of from before after by until between to past last about per within")
        || (after("for") && !opening::names_scheduling(before));
    let participle = stretch.len() > 1 && stretch.last().is_some_and(is_participle);
    let asks_whether = has("if whether");
    let expires = !stretch.is_empty() && tokens[first.tokens.start].is("expire expires expiring ends starts");
    match first.parts.first() {
        _ if governed && (bare || after("to of than from")) => Tie::Bound,
        // "Certificates that expire in 30 days" sets no end.
        Some(Part::Start(_) | Part::Until(_)) if after(RELATIVES) || expires => Tie::Bound,
        _ if acts && !(asks_whether && after("ran started fired running failing")) => Tie::Doing,
        Some(Part::Delay(_)) if (relative || participle) && !asks_whether => Tie::Bound,
        Some(Part::For(_) | Part::Count(_)) if participle || relative => Tie::Bound,
        _ if side || participle => Tie::Loose,
        _ => Tie::Free,
    }
}

/// "Each day's", "on the 3rd attempt", "at 80 columns", "every second row".
fn counts_noun(tokens: &[Token], phrase: &Phrase) -> bool {
    let words = &tokens[phrase.tokens.clone()];
    match &phrase.parts[..] {
        [Part::MonthDays(_)] | [Part::Window(..)] | [Part::Times(_)] => !grammar::clock::is_evident(words),
        [Part::Pace(pace)] => pace.period == Period::Second && !pace.counted,
        _ => false,
    }
}

/// How many of the first phrases are the task's, where a schedule follows them with no word between:
/// "PRs idle for 7 days every Friday at 5pm".
pub(super) fn task_share(tokens: &[Token], before: &[Token], phrases: &[Phrase], tie: Tie) -> Option<usize> {
    let is_pace = |phrase: &Phrase| phrase.parts.iter().any(|part| matches!(part, Part::Pace(_)));
    let repeats = |phrase: &Phrase| phrase.parts.iter().any(Part::repeats);
    let (first, rest) = phrases.split_first()?;
    let second = rest.first()?;
    let later = |test: &dyn Fn(&Phrase) -> bool| rest.iter().position(test).map(|place| place + 1);
    match tie {
        Tie::Doing if !repeats(first) && !matches!(first.parts.first(), Some(Part::Times(_))) => {
            return Some(1);
        }
        Tie::Doing => return later(&|phrase| phrase.joined || (is_pace(first) && is_pace(phrase))),
        Tie::Bound if repeats(first) => return later(&|phrase| phrase.joined),
        Tie::Bound => return Some(1),
        Tie::Adjective => return Some(1),
        Tie::Free | Tie::Loose => {}
    }
    if before.last().is_some_and(Token::is_pause) {
        return None;
    }
    let pace = rest.iter().flat_map(|phrase| &phrase.parts).find_map(|part| match part {
        Part::Pace(pace) => Some(pace.length),
        _ => None,
    });
    let (recurs, then) = (rest.iter().any(repeats), tokens[first.tokens.end..second.tokens.start].iter());
    let sequence = then.clone().any(|word| word.is("then and"));
    let daily = pace.is_none_or(|pace| pace >= Period::Day.times(1));
    let lead = &tokens[first.tokens.start];
    let is_tasks = match first.parts.first()? {
        Part::Delay(_) => recurs && !sequence,
        Part::Dates(days) => recurs && daily && !sequence && matches!(days[0], Day::FromToday(_)),
        Part::For(length) => !recurs || *length <= pace.unwrap_or(Length::Seconds(86_400)) || lead.is("over"),
        Part::Start(Point::On(..)) | Part::Until(_) => lead.is("from this next for") && daily,
        Part::Window(..) => daily,
        Part::Count(_) => !recurs || daily,
        Part::Pace(_) => first.tokens.len() == 1 && pace.is_some() && !second.joined,
        _ => false,
    };
    is_tasks.then_some(1)
}
