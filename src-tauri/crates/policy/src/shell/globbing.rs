//! Expands `*` and `?`, because a match may be a link to a private file, or be named like a flag.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use super::{Reader, Scope, Word};

const MAX_ENTRIES: usize = 20_000;
const MAX_MATCHES: usize = 1000;

impl Reader<'_> {
    /// `None` if the matches cannot be known, or are too many.
    pub(super) fn matches(&mut self, glob: &str, scope: &Scope) -> Option<Vec<Word>> {
        let folder = scope.folder.as_ref()?;
        let options = MatchOptions { require_literal_leading_dot: true, ..MatchOptions::new() };
        let mut found = vec![PathBuf::new()];
        for part in Path::new(glob).iter() {
            let part = part.to_str()?;
            if !part.contains(['*', '?', '[']) {
                found.iter_mut().for_each(|path| path.push(part));
                continue;
            }
            let pattern = Pattern::new(part).ok()?;
            // Shells differ on whether these recurse, and whether they match `..`.
            if part.contains("**") || pattern.matches_with("..", options) && part.starts_with('.') {
                return None;
            }
            for parent in std::mem::take(&mut found) {
                for entry in folder.join(&parent).read_dir().into_iter().flatten() {
                    self.entries += 1;
                    if self.entries > MAX_ENTRIES || found.len() > MAX_MATCHES {
                        return None;
                    }
                    let name = entry.ok()?.file_name();
                    found.extend(pattern.matches_with(name.to_str()?, options).then(|| parent.join(name)));
                }
            }
        }
        found.retain(|path| folder.join(path).symlink_metadata().is_ok());
        found.sort();
        found.iter().map(|path| path.to_str().map(Word::literal)).collect()
    }
}
