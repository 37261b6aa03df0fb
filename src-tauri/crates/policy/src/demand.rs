//! Takes an action apart into the commands it runs and the files it touches.

use std::{collections::BTreeSet, path::PathBuf};

use crate::{
    Action, Kind, Place,
    paths::{self, Target},
    shell::{self, Call, Script, TooLarge},
    shipped::{self, Opens},
};

const MAX_PATHS: usize = 10_000;
/// Each part of each path costs a look-up.
const MAX_PATH_PARTS: usize = 200_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    /// The file is named, and perhaps read.
    Name,
    /// It is read with all that lies below it.
    Tree,
    Write,
}

pub struct Demand {
    pub script: Script,
    /// The calls that no shipped rule covers.
    pub unshipped: Vec<Call>,
    pub files: Vec<(Target, Access)>,
}

impl Demand {
    pub fn of(action: &Action, place: &Place) -> Result<Self, TooLarge> {
        let script = match (&action.command, action.kind) {
            (Some(command), Kind::Execute) => shell::read(command, place)?,
            _ => Script::default(),
        };
        if !action.paths.iter().all(|path| paths::fits_a_path(path)) {
            return Err(TooLarge);
        }
        let access = match action.kind {
            Kind::Read => Access::Tree,
            Kind::Edit => Access::Write,
            _ => Access::Name,
        };
        let mut files = BTreeSet::<(PathBuf, Access)>::new();
        files.extend(action.paths.iter().map(|path| (place.folder.join(place.expand_home(path)), access)));
        if action.kind == Kind::Read && files.is_empty() {
            files.insert((place.folder.clone(), access));
        }
        files.extend(script.inputs.iter().map(|path| (path.clone(), Access::Name)));
        files.extend(script.outputs.iter().map(|path| (path.clone(), Access::Write)));

        let mut unshipped = Vec::new();
        for call in &script.calls {
            let opens = call.folder.as_ref().and_then(|_| shipped::covers(&call.words));
            let access = if opens == Some(Opens::Trees) { Access::Tree } else { Access::Name };
            files.extend(named_by(call, access, place));
            if opens.is_none() {
                unshipped.push(call.clone());
            }
            if files.len() > MAX_PATHS {
                return Err(TooLarge);
            }
        }
        for call in &script.suspects {
            files.extend(named_by(call, Access::Name, place));
        }
        let parts: usize = files.iter().map(|(path, _)| path.iter().count()).sum();
        if files.len() > MAX_PATHS || parts > MAX_PATH_PARTS {
            return Err(TooLarge);
        }
        let files = files.into_iter().map(|(path, access)| (Target::new(&path), access)).collect();
        Ok(Self { script, unshipped, files })
    }

    pub fn written(&self) -> impl Iterator<Item = &Target> {
        self.files.iter().filter(|(_, access)| *access == Access::Write).map(|(target, _)| target)
    }
}

/// The call's folder, and every argument read as a path: only the program knows which are.
fn named_by(call: &Call, access: Access, place: &Place) -> Vec<(PathBuf, Access)> {
    let mut folder = call.folder.clone().unwrap_or_else(|| place.folder.clone());
    let mut named = vec![(folder.clone(), access)];
    let is_git = call.words.first().is_some_and(|word| word.is("git"));
    let mut before_subcommand = true;
    for (index, word) in call.words.iter().enumerate().filter(|(_, word)| paths::fits_a_path(&word.text)) {
        if index == 0 && !word.text.contains('/') {
            continue;
        }
        for text in readings(&word.text).filter(|text| !text.is_empty() && !paths::is_stream(text)) {
            // Only a whole word names a tree: `rg https://` does not search `//`.
            let access = if text == word.text { access } else { Access::Name };
            named.push((folder.join(text), access));
            named.extend(text.starts_with('~').then(|| (folder.join(place.expand_home(text)), access)));
        }
        // `git -C a -C b log c` names a/b/c. After the subcommand, -C means something else.
        if is_git && index > 1 && before_subcommand && call.words[index - 1].is("-C") {
            folder.push(&word.text);
        } else if index > 0 && !word.text.starts_with('-') {
            before_subcommand = false;
        }
    }
    named
}

/// A word, and the paths it may hold as `--file=x`, `-fx`, `@x`, `HEAD:x` or `file://x`.
fn readings(word: &str) -> impl Iterator<Item = &str> {
    let after_marks = word.match_indices(['=', '@', ':']).take(4).map(|(at, _)| &word[at + 1..]);
    let after_scheme = word.split_once("://").map(|(_, rest)| rest);
    let letters =
        word.strip_prefix('-').map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
    let after_flags = (1..=letters)
        .filter(move |letter| *letter <= 8 || *letter == letters)
        .map(|letter| &word[letter + 1..]);
    [word].into_iter().chain(after_marks).chain(after_scheme).chain(after_flags)
}
