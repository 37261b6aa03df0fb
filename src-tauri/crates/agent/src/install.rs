//! Installs a pinned agent from npm into Rota's adapters folder.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use crate::process::{Invocation, find_program};
use crate::{AgentError, Environment, Known, Launcher, Script, ScriptEvent};

const DEADLINE: Duration = Duration::from_secs(30 * 60);
const LINES_KEPT: usize = 15;
const MAX_LINE: usize = 4096;

/// Installs into `<adapters>/<id>`. An earlier install stays in place until the new one is whole.
pub async fn install(
    launcher: &Launcher,
    id: &str,
    adapters: &Path,
    env: &Environment,
    mut progress: impl FnMut(String) + Send,
) -> Result<(), AgentError> {
    let known = Known::by_id(id)?;
    let remedy = format!("Install Node.js {} or newer, with npm, from https://nodejs.org.", known.node);
    let find = |name| {
        let message = format!("Installing {} needs `{name}`, which is not on PATH", known.label);
        find_program(name, env).ok_or_else(|| AgentError::missing(message, &remedy))
    };
    let (npm, node) = (find("npm")?, find("node")?);
    let unwritable = |error| AgentError::other(format!("Cannot write in {}: {error}", adapters.display()));
    let staging = staging_folder(adapters).map_err(unwritable)?;
    let fresh = staging.path().join("new");
    let run = |program, args| {
        launcher.run(Invocation { program, args, cwd: &fresh, env, needs: Default::default() })
    };

    let printed = finish("node", run(&node, vec!["--version".into()])?, &mut |_| {}).await?;
    let version = printed.lines().last().unwrap_or_default();
    let major = version.trim_start_matches('v').split('.').next().and_then(|major| major.parse().ok());
    if major < Some(known.node) {
        let message = format!("{} needs Node.js {} or newer, but found {version}", known.label, known.node);
        return Err(AgentError::missing(message, &remedy));
    }

    let package = format!("{}@{}", known.package, known.version);
    progress(format!("Installing {package}"));
    let scripts = format!("--ignore-scripts={}", !known.needs_install_script);
    let flags = ["--prefix=.", "--save-exact", "--no-audit", "--no-fund", "--loglevel=http", &scripts];
    let args = ["install", &package].into_iter().chain(flags).map(OsString::from).collect();
    finish("npm", run(&npm, args)?, &mut progress).await?;
    if !known.program_in(&fresh).is_file() {
        return Err(AgentError::other(format!("npm installed {package} without `{}`", known.command)));
    }
    replace(&adapters.join(id), &fresh, &staging.path().join("old")).map_err(unwritable)?;
    // The earlier install is hundreds of megabytes to delete.
    let _ = tokio::task::spawn_blocking(|| drop(staging)).await;
    progress(format!("Installed {} {}", known.label, known.version));
    Ok(())
}

fn staging_folder(adapters: &Path) -> io::Result<tempfile::TempDir> {
    fs::create_dir_all(adapters)?;
    let staging = tempfile::Builder::new().prefix(".installing-").tempdir_in(adapters)?;
    fs::create_dir(staging.path().join("new"))?;
    Ok(staging)
}

fn replace(target: &Path, fresh: &Path, aside: &Path) -> io::Result<()> {
    if target.exists() {
        fs::rename(target, aside)?;
    }
    fs::rename(fresh, target).inspect_err(|_| drop(fs::rename(aside, target)))
}

/// Runs a program to a successful end, reporting each line, and gives its last lines.
async fn finish(
    name: &str,
    mut script: Script,
    progress: &mut (impl FnMut(String) + Send),
) -> Result<String, AgentError> {
    let deadline = tokio::time::Instant::now() + DEADLINE;
    let (mut partial, mut last) = (String::new(), VecDeque::new());
    loop {
        let exit = match tokio::time::timeout_at(deadline, script.next()).await {
            Ok(ScriptEvent::Output(text)) => {
                partial.push_str(&text);
                None
            }
            Ok(ScriptEvent::Exited(exit)) => Some(exit),
            Err(_) => {
                script.stop().await;
                let minutes = DEADLINE.as_secs() / 60;
                return Err(AgentError::other(format!("{name} did not finish in {minutes} minutes")));
            }
        };
        let flush = exit.is_some() || partial.len() > MAX_LINE;
        let whole = if flush { partial.len() } else { partial.rfind('\n').unwrap_or(0) };
        for line in partial.drain(..whole).as_str().lines().filter(|line| !line.trim().is_empty()) {
            progress(line.into());
            last.push_back(line.to_owned());
        }
        last.drain(..last.len().saturating_sub(LINES_KEPT));
        if let Some(exit) = exit {
            let last = Vec::from(last).join("\n");
            if exit.success() {
                return Ok(last);
            }
            return Err(AgentError::other(format!("{name} failed with {exit}:\n{last}")));
        }
    }
}
