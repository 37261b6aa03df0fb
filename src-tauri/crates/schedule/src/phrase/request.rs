//! A request taken apart into its schedule's words, its stop condition and its task.

use jiff::Timestamp;

use super::{
    afterthought, build, choice, foreign,
    grammar::Phrase,
    intent::{self, Intent},
    mention::{self, Mention},
    part::{Ask, Part},
    stop, stray, task,
    tie::Tie,
    token::tokens,
};
use crate::{Reading, ReadingKind, ScheduleError, Zone};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(super) phrases: Vec<Phrase>,
    pub task: Option<String>,
    pub stop_when: Option<String>,
    pub(super) intent: Intent,
}

impl Request {
    /// `commanded` says that the person is known to want an automation.
    pub fn parse(text: &str, commanded: bool) -> Self {
        let tokens = tokens(text);
        let mut stops = stop::find(&tokens, text);
        let mentions = mention::find(&tokens, &stops);
        let chosen = choice::choose(&tokens, &mentions, commanded);
        let mut phrases: Vec<_> = chosen.iter().flat_map(|mention| mention.phrases.clone()).collect();
        // What runs once has nothing to stop, so its "until" is the task's own.
        if !phrases.is_empty() && !phrases.iter().flat_map(|phrase| &phrase.parts).any(Part::repeats) {
            stops.clear();
        }
        let mut taken: Vec<_> =
            chosen.iter().filter(|mention| mention.tie != Tie::Adjective).map(Mention::tokens).collect();
        taken.extend(stops.iter().map(|stop| stop.tokens.clone()));
        let mut intent = match commanded {
            true => Intent::Clear,
            false => intent::of(&tokens, chosen.first(), !stops.is_empty()),
        };
        if let Some(ask) = foreign::doubt(&tokens, &phrases, commanded) {
            (phrases, taken) = (vec![Phrase::of(Part::Unclear(ask), 0..0)], Vec::new());
            intent = if commanded { Intent::Clear } else { Intent::Possible };
        } else {
            let mut strays = stray::find(&tokens, text, &chosen, &taken);
            if chosen.iter().any(Mention::repeats) {
                strays.extend(afterthought::find(&tokens, &taken));
            }
            taken.extend(strays.iter().map(|stray| stray.tokens.clone()));
            phrases.extend(strays);
        }
        Self { phrases, task: task::without(&tokens, text, taken), stop_when: stop::any_of(stops), intent }
    }

    /// A task whose schedule was given apart from it. Its time words are its own.
    pub fn of_task(text: &str) -> Self {
        let tokens = tokens(text);
        let stops = stop::find(&tokens, text);
        let task = task::without(&tokens, text, stops.iter().map(|stop| stop.tokens.clone()).collect());
        Self { phrases: Vec::new(), task, stop_when: stop::any_of(stops), intent: Intent::Clear }
    }

    /// Whether a task holds words that would limit its schedule, such as a zone or a number of runs.
    pub fn limits_schedule(text: &str) -> bool {
        let tokens = tokens(text);
        let mentions = mention::find(&tokens, &stop::find(&tokens, text));
        let stands_apart =
            |mention: &&Mention| mention.tokens().start == 0 || (mention.set_off && mention.closes);
        mentions.iter().filter(stands_apart).flat_map(Mention::parts).any(Part::only_limits)
    }

    pub fn reading(&self, zone: &Zone, now: Timestamp) -> Result<Reading, ScheduleError> {
        if self.intent == Intent::Chat {
            return Ok(Reading::default());
        }
        let reading = Reading {
            task: self.task.clone(),
            stop_when: self.stop_when.clone(),
            asks_for_schedule: self.intent == Intent::Clear,
            ..Reading::default()
        };
        let ask = match build::schedule(&self.phrases, zone, now) {
            Ok(built) => {
                // A rule that is invalid is an error. One that is merely too late is a slip to ask about.
                built.schedule.timeline(now)?;
                let Err(error) = built.schedule.validate(now) else {
                    return Ok(Reading {
                        kind: ReadingKind::Schedule,
                        schedule: Some(built.schedule),
                        max_runs: built.max_runs,
                        assumptions: built.assumptions,
                        ..reading
                    });
                };
                Ask::ambiguous(format!("{error}. When should this run?"))
            }
            Err(ask) => ask,
        };
        let (question, doubt) = (Some(ask.question), Some(ask.doubt));
        Ok(Reading { kind: ReadingKind::Question, question, doubt, ..reading })
    }
}
