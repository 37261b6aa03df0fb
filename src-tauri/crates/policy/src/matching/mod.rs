//! Matches the user's rules: narrowly where they allow, widely where they restrict.

mod command;
mod path;

use std::path::Path;

use command::CommandPattern;
use path::PathPattern;

use crate::{Action, Effect, Kind, PermissionRule, Place, Subject, demand::Demand, shell::Call};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    /// It depends on something known only at run time.
    Maybe,
    Yes,
}

impl From<bool> for Match {
    fn from(matches: bool) -> Self {
        if matches { Self::Yes } else { Self::No }
    }
}

enum Pattern {
    Tool(glob::Pattern),
    Command(CommandPattern),
    Path(PathPattern),
    /// Allows nothing. As a restriction it might have meant anything.
    Invalid,
}

pub struct Rules(Vec<(Effect, Pattern)>);

impl Rules {
    pub fn new(rules: &[PermissionRule], place: &Place) -> Self {
        let compile = |rule: &PermissionRule| {
            let PermissionRule { subject, pattern, .. } = rule.clone().checked().ok()?;
            match subject {
                Subject::Tool => glob::Pattern::new(&pattern).ok().map(Pattern::Tool),
                Subject::Command => CommandPattern::new(&pattern, place).map(Pattern::Command),
                Subject::Path => PathPattern::new(&pattern, place).map(Pattern::Path),
            }
        };
        Self(rules.iter().map(|rule| (rule.effect, compile(rule).unwrap_or(Pattern::Invalid))).collect())
    }

    /// The first rule that surely catches the action, else the first that may.
    pub fn restriction(&self, effect: Effect, action: &Action, demand: &Demand) -> Option<(Match, usize)> {
        let calls = || demand.script.calls.iter().chain(&demand.script.suspects);
        let catches = |pattern: &Pattern| match pattern {
            Pattern::Tool(glob) if glob.as_str() == "edit" && demand.written().next().is_some() => Match::Yes,
            Pattern::Tool(glob) => match tool_name(action) {
                Some(name) => glob.matches(name).into(),
                None if action.kind == Kind::Mcp && glob.as_str().contains('/') => Match::Maybe,
                None => Match::No,
            },
            Pattern::Command(words) => {
                calls().map(|call| words.catches(&call.words)).max().unwrap_or(Match::No)
            }
            Pattern::Path(path) => demand.files.iter().any(|(target, _)| path.catches(target)).into(),
            Pattern::Invalid => Match::Maybe,
        };
        let matches = self.with(effect).map(|(index, pattern)| (catches(pattern), index));
        matches.filter(|(found, _)| *found != Match::No).min_by_key(|(found, _)| *found != Match::Yes)
    }

    pub fn allow_tool(&self, action: &Action) -> Option<usize> {
        let name = tool_name(action)?;
        self.allowing(|pattern| matches!(pattern, Pattern::Tool(glob) if glob.matches(name)))
    }

    pub fn allow_call(&self, call: &Call) -> Option<usize> {
        self.allowing(|pattern| matches!(pattern, Pattern::Command(words) if words.covers(&call.words)))
    }

    pub fn allow_write(&self, real: &Path, is_git: bool) -> Option<usize> {
        self.allowing(|pattern| match pattern {
            Pattern::Tool(glob) => glob.as_str() == "edit" && !is_git,
            Pattern::Path(path) => path.covers(real) && (!is_git || path.names_git()),
            _ => false,
        })
    }

    /// A wide rule such as `~` does not open a private folder: the rule must start inside it.
    pub fn open_private(&self, real: &Path, private: &Path) -> bool {
        let opens =
            |path: &PathPattern| path.starts_in(private) && (path.covers(real) || path.covers(private));
        self.allowing(|pattern| matches!(pattern, Pattern::Path(path) if opens(path))).is_some()
    }

    fn allowing(&self, test: impl Fn(&Pattern) -> bool) -> Option<usize> {
        self.with(Effect::Allow).find(|(_, pattern)| test(pattern)).map(|(index, _)| index)
    }

    fn with(&self, effect: Effect) -> impl Iterator<Item = (usize, &Pattern)> {
        self.0
            .iter()
            .enumerate()
            .filter(move |(_, rule)| rule.0 == effect)
            .map(|(index, rule)| (index, &rule.1))
    }
}

fn tool_name(action: &Action) -> Option<&str> {
    match action.kind {
        Kind::Read => Some("read"),
        Kind::Edit => Some("edit"),
        Kind::Execute => Some("execute"),
        Kind::Fetch => Some("fetch"),
        Kind::Mcp => action.mcp_tool.as_deref().filter(|name| name.contains('/')),
        Kind::Other => None,
    }
}
