//! Turns a confinement and a program's needs into a layout, and prepares the folders that it names.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::credentials::{credential_paths, socket_paths};
use super::guard::{Guard, Guards};
use super::layout::{Layout, Rule};
use super::route::Route;
use super::{Confinement, home};
use crate::LaunchError;
use crate::process::Invocation;

/// Parts of `/run` that ordinary programs need: name resolution, and NixOS's system.
const SYSTEM: [&str; 7] = [
    "/etc/resolv.conf",
    "/run/systemd/resolve",
    "/run/nscd",
    "/run/current-system",
    "/run/opengl-driver",
    "/run/media",
    "/var/run/mDNSResponder",
];
const SCRIPT_KINDS: [&str; 7] = ["sh", "bash", "py", "js", "mjs", "ts", "rb"];

#[derive(Default)]
pub(super) struct Plan {
    pub layout: Layout,
    pub guards: Guards,
}

impl Plan {
    pub fn new(confinement: &Confinement, invocation: &Invocation) -> Result<Self, LaunchError> {
        let mut plan = Self::default();
        plan.hide(confinement, invocation);
        plan.allow_writes(confinement, invocation)?;
        plan.allow_reads(confinement, invocation);
        let state = &invocation.needs.state;
        let scripts: Vec<_> = state.folders.iter().flat_map(|folder| scripts_in(folder)).collect();
        for path in confinement.protected.iter().chain(&state.settings).chain(&scripts) {
            plan.keep(path, Rule::Readable)?;
        }
        for path in &state.scratch {
            plan.keep(path, Rule::Scratch)?;
        }
        Ok(plan)
    }

    fn hide(&mut self, confinement: &Confinement, Invocation { env, .. }: &Invocation) {
        // The host's temp folder holds the scripts of other runs.
        let temp = Some(std::env::temp_dir()).filter(|temp| Some(temp) != home(env).as_ref());
        let hidden = socket_paths(env).chain(credential_paths(env)).chain(confinement.hidden.clone());
        hidden.for_each(|path| self.layout.set(&path, Rule::Hidden));
        temp.into_iter().chain(["/tmp".into()]).for_each(|path| self.layout.set(&path, Rule::Scratch));
    }

    fn allow_writes(
        &mut self,
        confinement: &Confinement,
        invocation: &Invocation,
    ) -> Result<(), LaunchError> {
        let mut writable = confinement.writable.clone();
        if let Some((pointer, _)) = &confinement.git_pointer {
            writable.push(git_dir(pointer)?);
        }
        if let Some(missing) = writable.iter().find(|path| Route::to_existing(path).is_none()) {
            return Err(LaunchError::NotWritable(missing.clone()));
        }
        for folder in confinement.caches.iter().chain(&invocation.needs.state.folders) {
            let made = DirBuilder::new().recursive(true).mode(0o700).create(folder);
            made.map_err(LaunchError::sandbox_path(folder))?;
            writable.push(folder.clone());
        }
        self.layout.allow_writes(&writable);
        // No grant of the same path lifts these.
        confinement.hidden.iter().for_each(|path| self.layout.set(path, Rule::Hidden));
        Ok(())
    }

    fn allow_reads(&mut self, confinement: &Confinement, invocation: &Invocation) {
        let Invocation { program, cwd, env, needs, .. } = invocation;
        let layout = &mut self.layout;
        let granted = confinement.readable.iter().chain(&needs.files).chain(&needs.state.settings);
        let real = |path: &PathBuf| path.canonicalize().ok();
        let always_hidden: Vec<_> = confinement.hidden.iter().map(real).collect();
        granted.filter(|path| !always_hidden.contains(&real(path))).for_each(|path| layout.reveal(path));
        let worktree = confinement.git_pointer.as_ref().and_then(|(_, place)| place.parent());
        let home = home(env);
        let implied = SYSTEM.iter().map(Path::new).chain(home.as_deref()).chain(worktree).chain([*cwd]);
        implied.for_each(|path| layout.reveal_part(path));
        layout.reveal_search_path(env);
        layout.reveal_program(program);
        needs.programs.iter().for_each(|program| layout.reveal_program(program));
    }

    /// Takes `path` out of the writable folder that it is in, if it is in one.
    fn keep(&mut self, path: &Path, rule: Rule) -> Result<(), LaunchError> {
        let Some(Route { end, links }) = Route::to(path) else { return Ok(()) };
        let replaceable = links.into_iter().filter(|(link, _)| self.layout.is_writable(link));
        self.guards.0.extend(replaceable.map(|(link, target)| Guard::link(link, target)));
        if self.layout.is_writable(&end) {
            let guard = Guard::hold(&end, rule == Rule::Scratch).map_err(LaunchError::sandbox_path(path))?;
            self.guards.0.push(guard);
            self.layout.set(&end, rule);
        }
        Ok(())
    }
}

/// The folder that a `.git` file names.
pub(super) fn git_dir(pointer: &Path) -> Result<PathBuf, LaunchError> {
    let text = fs::read_to_string(pointer).map_err(LaunchError::sandbox_path(pointer))?;
    Ok(text.trim_start_matches("gitdir: ").trim_end_matches('\n').into())
}

/// People keep the programs that their settings name, such as a status line, beside those settings.
fn scripts_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_script = |entry: &fs::DirEntry| {
        let by_name = entry.path().extension().is_some_and(|kind| SCRIPT_KINDS.iter().any(|k| kind == *k));
        let mode = entry.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.permissions().mode());
        let is_data = entry.path().extension().is_some();
        mode.is_some_and(|mode| by_name || (mode & 0o100 != 0 && !is_data))
    };
    fs::read_dir(folder).into_iter().flatten().flatten().filter(is_script).map(|entry| entry.path())
}
