//! Keeps programs runnable that are installed in a hidden folder or the temp folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::layout::Layout;
use crate::Environment;

impl Layout {
    pub fn reveal_search_path(&mut self, env: &Environment) {
        let folders = env.get("PATH").into_iter().flat_map(std::env::split_paths);
        let obstructed: Vec<_> = folders.filter(|folder| self.obstructs(folder)).collect();
        for folder in obstructed {
            self.reveal_installation(&folder);
            // Whatever is on PATH only because the temp folder itself is stays out of sight.
            if self.shows(&folder) {
                let entries = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
                entries.filter(|entry| entry.is_symlink()).for_each(|link| self.reveal_program(&link));
            }
        }
    }

    pub fn reveal_program(&mut self, program: &Path) {
        let Some(real) = program.canonicalize().ok().filter(|real| real.is_file()) else { return };
        let before = self.shows(&real);
        self.reveal_part(program);
        if let Some(folder) = real.parent().filter(|_| !before && self.shows(&real)) {
            self.reveal_installation(folder);
        }
    }

    /// A folder of programs, with the libraries that they load.
    fn reveal_installation(&mut self, folder: &Path) {
        self.reveal_part(folder);
        let Some(real) = folder.canonicalize().ok().filter(|real| self.shows(real)) else { return };
        let packages = real.ancestors().filter(|above| above.ends_with("node_modules")).last();
        let beside = ["lib", "lib64", "libexec", "pyvenv.cfg"].map(|name| real.with_file_name(name));
        let beside = beside.into_iter().filter(|_| real.ends_with("bin"));
        for path in packages.map(PathBuf::from).into_iter().chain(beside) {
            self.reveal_part(&path);
        }
    }
}
