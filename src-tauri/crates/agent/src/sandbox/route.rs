//! Follows a path to its end, noting the symbolic links on the way.

use std::fs;
use std::path::{Component, Path, PathBuf};

/// The kernel's own limit.
const MAX_LINKS: usize = 40;

pub(super) struct Route {
    /// Holds no link. It need not exist.
    pub end: PathBuf,
    /// Where each link is, and what it says.
    pub links: Vec<(PathBuf, PathBuf)>,
}

impl Route {
    /// `None` for a relative path or a loop.
    pub fn to(path: &Path) -> Option<Route> {
        let mut route = Route { end: PathBuf::new(), links: Vec::new() };
        path.is_absolute().then(|| route.follow(path))??;
        Some(route)
    }

    pub fn to_existing(path: &Path) -> Option<Route> {
        path.exists().then(|| Self::to(path))?
    }

    fn follow(&mut self, path: &Path) -> Option<()> {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(self.end.pop()),
                Component::RootDir | Component::Prefix(_) => self.end = "/".into(),
                Component::Normal(name) => {
                    let next = self.end.join(name);
                    match fs::read_link(&next) {
                        Ok(_) if self.links.len() == MAX_LINKS => return None,
                        Ok(target) => {
                            self.links.push((next, target.clone()));
                            self.follow(&target)?;
                        }
                        Err(_) => self.end = next,
                    }
                }
            }
        }
        Some(())
    }
}
