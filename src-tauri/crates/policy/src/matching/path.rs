//! Path patterns: a fixed start, then perhaps a glob. A folder stands for all that is in it.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::{
    Place,
    paths::{self, Target},
};

pub struct PathPattern {
    /// Where an allow rule starts. Links in the workspace are not followed: the agent can make them.
    start: PathBuf,
    /// The fixed start as written, and where it leads.
    aliases: [PathBuf; 2],
    rest: Option<Pattern>,
}

impl PathPattern {
    pub fn new(pattern: &str, place: &Place) -> Option<Self> {
        let parts = || Path::new(pattern).iter();
        let fixed = parts().take_while(|part| !part.to_string_lossy().contains(['*', '?', '['])).count();
        let written = place.expand_home(parts().take(fixed).collect::<PathBuf>().to_str()?);
        let named: PathBuf = place.root.join(written).components().collect();
        let real = paths::real(&named);
        let rest = match parts().skip(fixed).collect::<PathBuf>().to_str()? {
            "" => None,
            rest => Some(Pattern::new(rest).ok()?),
        };
        let start = if named.starts_with(&place.root) { named.clone() } else { real.clone() };
        Some(Self { start, aliases: [named, real], rest })
    }

    pub fn covers(&self, real: &Path) -> bool {
        real.strip_prefix(&self.start).is_ok_and(|below| self.rest_matches(below, true))
    }

    /// By either name, in any case.
    pub fn catches(&self, target: &Target) -> bool {
        target.real.iter().chain([&target.named]).any(|path| {
            self.aliases.iter().filter(|start| paths::may_lie_in(path, start)).any(|start| {
                self.rest_matches(&path.iter().skip(start.iter().count()).collect::<PathBuf>(), false)
            })
        })
    }

    pub fn starts_in(&self, folder: &Path) -> bool {
        self.start.starts_with(folder)
    }

    pub fn names_git(&self) -> bool {
        paths::has_git_part(&self.start)
    }

    fn rest_matches(&self, below: &Path, case_sensitive: bool) -> bool {
        let options = MatchOptions { case_sensitive, require_literal_separator: true, ..MatchOptions::new() };
        self.rest.as_ref().is_none_or(|rest| {
            let mut paths = below.ancestors().filter(|path| !path.as_os_str().is_empty());
            paths.any(|path| rest.matches_path_with(path, options))
        })
    }
}
