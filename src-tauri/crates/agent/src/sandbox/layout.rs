//! The file system as a confined program finds it: rules by real path, of which the deepest applies.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::route::Route;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    Readable,
    Writable,
    /// Empty, and shut to writing.
    Hidden,
    /// Empty, writable and gone afterwards.
    Scratch,
    /// This other file is seen in its place, read-only.
    Replaced(PathBuf),
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The order of paths puts a folder before what it holds.
    pub rules: BTreeMap<PathBuf, Rule>,
    /// The links on the way to what is granted, and what each says.
    links: BTreeMap<PathBuf, PathBuf>,
}

impl Layout {
    pub fn rule_at(&self, real: &Path) -> &Rule {
        real.ancestors().find_map(|path| self.rules.get(path)).unwrap_or(&Rule::Readable)
    }

    pub fn is_writable(&self, real: &Path) -> bool {
        *self.rule_at(real) == Rule::Writable
    }

    fn is_covered(&self, real: &Path) -> bool {
        matches!(self.rule_at(real), Rule::Hidden | Rule::Scratch)
    }

    pub fn shows(&self, path: &Path) -> bool {
        Route::to_existing(path).is_some_and(|route| !self.is_covered(&route.end))
    }

    /// Whether the way to `path` leads through a folder that is seen empty.
    pub fn obstructs(&self, path: &Path) -> bool {
        Route::to_existing(path).is_some_and(|route| {
            self.is_covered(&route.end) || route.links.iter().any(|(link, _)| self.is_covered(link))
        })
    }

    /// Whether no rule and no link lies inside `folder`.
    pub fn is_leaf(&self, folder: &Path) -> bool {
        let after = (Bound::Excluded(folder), Bound::Unbounded);
        let next_rule = self.rules.range::<Path, _>(after).next().map(|(path, _)| path);
        !next_rule.into_iter().chain(self.links.keys()).any(|path| path.starts_with(folder))
    }

    /// The links that have to be made again, because their folder is seen empty.
    pub fn lost_links(&self) -> impl Iterator<Item = (&PathBuf, &PathBuf)> {
        self.links.iter().filter(|(link, _)| self.is_covered(link))
    }

    /// Does nothing for a path that is missing, or is the root.
    pub fn set(&mut self, path: &Path, rule: Rule) {
        if let Some(route) = Route::to_existing(path).filter(|route| route.end.parent().is_some()) {
            self.rules.insert(route.end, rule);
        }
    }

    /// Takes all at once, to see which of them lead through a link in another.
    pub fn allow_writes(&mut self, paths: &[PathBuf]) {
        let routes: Vec<_> = paths.iter().filter_map(|path| Route::to_existing(path)).collect();
        let is_planted = |link: &Path| {
            routes
                .iter()
                .any(|other| link.starts_with(&other.end) && other.links.iter().all(|(own, _)| own != link))
        };
        for route in routes.iter().filter(|route| !route.links.iter().any(|(link, _)| is_planted(link))) {
            self.rules.insert(route.end.clone(), Rule::Writable);
            self.links.extend(route.links.iter().cloned());
        }
    }

    /// Makes `path` visible, even if it is itself a hidden folder.
    pub fn reveal(&mut self, path: &Path) {
        // A link in a writable folder may be an earlier run's work, so it earns nothing.
        let trusted = |route: &Route| !route.links.iter().any(|(link, _)| self.is_writable(link));
        let Some(route) = Route::to_existing(path).filter(trusted) else { return };
        if self.is_covered(&route.end) {
            self.rules.insert(route.end, Rule::Readable);
        }
        self.links.extend(route.links);
    }

    /// For what nobody granted by name: it may lie in a hidden folder, but not be one.
    pub fn reveal_part(&mut self, path: &Path) {
        if Route::to(path).is_some_and(|route| !self.rules.contains_key(&route.end)) {
            self.reveal(path);
        }
    }

    /// Gives a rule of its own to each folder between a writable one and what is kept from it. Such a
    /// folder cannot be renamed, which would move the kept path out from under its rule.
    pub fn pin_folders(&mut self) {
        let kept = self.rules.iter().filter(|(_, rule)| **rule != Rule::Writable);
        let above = kept.flat_map(|(path, _)| path.ancestors().skip(1));
        let above: BTreeSet<_> = above.collect();
        let pins: Vec<_> =
            above.into_iter().filter(|folder| self.is_writable(folder)).map(Path::to_owned).collect();
        self.rules.extend(pins.into_iter().map(|folder| (folder, Rule::Writable)));
    }
}
