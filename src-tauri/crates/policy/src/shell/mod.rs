//! Reads a shell command, without running it, into the simple commands and redirections it holds.

mod command;
mod expansion;
mod globbing;
pub mod launchers;
mod redirect;
mod statement;
mod substitution;
mod suspects;
mod syntax;
pub mod variables;
mod word;

use std::{collections::BTreeMap, path::PathBuf};

pub use word::{Shape, Word};

use crate::Place;

const MAX_COMMAND_BYTES: usize = 100_000;
const MAX_DEPTH: usize = 100;
/// Counts words and statements, again for each turn of a loop.
const MAX_STEPS: usize = 10_000;

pub struct TooLarge;

/// One simple command. Variables set for it come first, as `NAME=value`.
#[derive(Clone)]
pub struct Call {
    pub words: Vec<Word>,
    /// Unknown after a `cd` that cannot be followed.
    pub folder: Option<PathBuf>,
}

#[derive(Default)]
pub struct Script {
    /// Each must be covered for an allow.
    pub calls: Vec<Call>,
    /// What else may run: launchers, and guesses at text that is not understood. Only restrictions apply.
    pub suspects: Vec<Call>,
    pub inputs: Vec<PathBuf>,
    pub outputs: Vec<PathBuf>,
    /// Some of it is not understood, so the lists are incomplete.
    pub is_opaque: bool,
}

pub fn read(command: &str, place: &Place) -> Result<Script, TooLarge> {
    if command.len() > MAX_COMMAND_BYTES {
        return Err(TooLarge);
    }
    let mut reader = Reader { place, script: Script::default(), depth: 0, steps: 0, entries: 0 };
    reader.source(command, &Scope::new(Some(place.folder.clone()), place))?;
    let mut script = reader.script;
    if script.is_opaque || script.calls.iter().any(|call| launchers::runs_text(&call.words)) {
        script.suspects.extend(suspects::in_text(command));
    }
    if script.suspects.iter().any(|call| call.words.len() > MAX_STEPS) {
        return Err(TooLarge);
    }
    Ok(script)
}

struct Reader<'a> {
    place: &'a Place,
    script: Script,
    depth: usize,
    steps: usize,
    /// Folder entries looked at for globs.
    entries: usize,
}

impl Reader<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), TooLarge> {
        self.steps += steps;
        if self.steps > MAX_STEPS || self.depth > MAX_DEPTH { Err(TooLarge) } else { Ok(()) }
    }
}

/// What is known of the shell's state at one point.
#[derive(Clone, PartialEq)]
struct Scope {
    folder: Option<PathBuf>,
    /// A variable that is missing here comes from the environment.
    variables: BTreeMap<String, Word>,
}

impl Scope {
    fn new(folder: Option<PathBuf>, place: &Place) -> Self {
        let home = place.home.iter().map(|home| ("HOME".to_owned(), Word::literal(&home.to_string_lossy())));
        Self { folder, variables: home.collect() }
    }

    /// What holds whichever of the two is the case.
    fn or(mut self, other: &Self) -> Self {
        self.folder.take_if(|folder| Some(&*folder) != other.folder.as_ref());
        self.variables.retain(|name, _| other.variables.contains_key(name));
        for (name, value) in &mut self.variables {
            if *value != other.variables[name] {
                *value = Word::unknown(Shape::One);
            }
        }
        self
    }
}

/// The state after a statement.
struct After {
    success: Scope,
    always: Scope,
}

impl From<Scope> for After {
    fn from(scope: Scope) -> Self {
        Self { success: scope.clone(), always: scope }
    }
}
