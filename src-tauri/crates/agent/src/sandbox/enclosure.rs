//! One sandbox, from before its start until its last process is gone.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tempfile::TempDir;
use tokio::process::Command;

use super::detect::Tool;
use super::guard::{Guards, blank};
use super::layout::{Layout, Rule};
use super::plan::{Plan, git_dir};
use super::variables::set_path;
use super::{Confinement, Sandbox, bubblewrap, caches, seatbelt, variables};
use crate::process::{Invocation, private_folder};
use crate::{Environment, LaunchError};

/// Drop it only when the confined processes are gone.
#[derive(Debug)]
pub(crate) struct Enclosure {
    /// Process ids from inside mean nothing outside.
    pub has_own_pids: bool,
    _guards: Guards,
    _files: TempDir,
}

impl Enclosure {
    /// Also gives the command that starts `supervisor` inside, complete but for the supervisor's
    /// arguments, input and error output.
    pub fn build(
        sandbox: &Sandbox,
        confinement: &Confinement,
        invocation: &Invocation,
        supervisor: &Path,
    ) -> Result<(Self, Command), LaunchError> {
        let Plan { mut layout, guards } = Plan::new(confinement, invocation)?;
        let files = private_folder()?;
        let own = files.path().canonicalize()?;
        layout.reveal(&own);
        let mut env = environment(sandbox, confinement, invocation, &mut layout, &own)?;
        if let Some((pointer, place)) = &confinement.git_pointer {
            // Mounting on a link or a folder would hit something else.
            if !place.symlink_metadata().is_ok_and(|found| found.is_file()) {
                return Err(LaunchError::NoGitPointer(place.clone()));
            }
            layout.set(place, Rule::Replaced(pointer.clone()));
            if let Some(worktree) = place.parent().filter(|_| !sandbox.has_namespaces()) {
                set_path(&mut env, "GIT_DIR", &git_dir(pointer)?);
                set_path(&mut env, "GIT_WORK_TREE", worktree);
            }
        }
        let masked = invocation.needs.masked.iter().filter(|path| layout.shows(path));
        masked.collect::<Vec<_>>().into_iter().for_each(|path| layout.set(path, Rule::Hidden));
        layout.pin_folders();

        let mut command = Command::new(&sandbox.program);
        match sandbox.tool {
            Tool::Bubblewrap => {
                blank_hidden_files(&mut layout, &own)?;
                let binary = File::open(supervisor)
                    .map_err(|source| LaunchError::Supervisor { path: supervisor.into(), source })?;
                // Its path may be hidden, or gone after an upgrade, so the binary travels as an open
                // file. A group of its own keeps the terminal's Ctrl-C from bubblewrap.
                command.args(bubblewrap::arguments(&layout, invocation.cwd));
                command.arg("/proc/self/fd/1").stdout(binary).process_group(0);
            }
            Tool::Seatbelt => {
                layout.reveal(supervisor);
                command.arg("-p").arg(seatbelt::profile(&layout)).arg(supervisor).stdout(Stdio::null());
            }
        }
        command.env_clear().envs(env);
        Ok((Self { has_own_pids: sandbox.has_namespaces(), _guards: guards, _files: files }, command))
    }
}

fn environment(
    sandbox: &Sandbox,
    confinement: &Confinement,
    invocation: &Invocation,
    layout: &mut Layout,
    own: &Path,
) -> Result<Environment, LaunchError> {
    let temp = if sandbox.has_namespaces() { PathBuf::from("/tmp") } else { own.join("tmp") };
    let caches = confinement.caches.clone().unwrap_or_else(|| own.join("caches"));
    let scratch: Vec<_> =
        [&temp, &caches].into_iter().filter(|path| path.starts_with(own)).cloned().collect();
    scratch.iter().try_for_each(fs::create_dir)?;
    layout.allow_writes(&scratch);

    let mut env = variables::confined(invocation.env, layout, &temp);
    caches::redirect(&mut env, &caches);
    caches::redirect_cargo(&mut env, &caches, invocation.cwd).map_err(LaunchError::sandbox_path(&caches))?;
    if let Some(settings) = caches::npm_settings(invocation.env, layout, own)? {
        set_path(&mut env, "NPM_CONFIG_USERCONFIG", &settings);
    }
    Ok(env)
}

/// Only a folder can be mounted empty. A file or a socket is covered with a blank file.
fn blank_hidden_files(layout: &mut Layout, own: &Path) -> std::io::Result<()> {
    for (path, rule) in
        layout.rules.iter_mut().filter(|(path, rule)| **rule == Rule::Hidden && !path.is_dir())
    {
        let cover = own.join(format!("blank-{}", blank(path).len()));
        if !cover.exists() {
            fs::write(&cover, blank(path))?;
        }
        *rule = Rule::Replaced(cover);
    }
    Ok(())
}
