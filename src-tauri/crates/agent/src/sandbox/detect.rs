//! Finds this computer's sandbox tool, and tries it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::find_program;
use crate::{Confinement, Environment, Launcher, ScriptEvent};

const TRIAL_DEADLINE: Duration = Duration::from_secs(30);
const SYSTEM_FOLDERS: [&str; 4] = ["/usr/bin", "/usr/local/bin", "/bin", "/run/current-system/sw/bin"];

/// A sandbox tool that was seen to work.
#[derive(Clone, Debug)]
pub struct Sandbox {
    pub(super) tool: Tool,
    pub(super) program: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct NoSandbox {
    pub reason: String,
    pub remedy: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Bubblewrap,
    Seatbelt,
}

impl Sandbox {
    /// Looks on the PATH of `env`, then in the system's folders, and runs an empty script inside.
    pub async fn detect(launcher: &Launcher, env: &Environment) -> Result<Sandbox, NoSandbox> {
        let tool = if cfg!(target_os = "macos") { Tool::Seatbelt } else { Tool::Bubblewrap };
        let program = tool.find(env).ok_or_else(|| NoSandbox {
            reason: format!("The sandbox needs `{}`, which is not installed", tool.command()),
            remedy: tool.how_to_install().into(),
        })?;
        let sandbox = Sandbox { tool, program };
        let trial = tokio::time::timeout(TRIAL_DEADLINE, sandbox.try_once(launcher, env)).await;
        match trial.unwrap_or_else(|_| Err(format!("no answer in {} seconds", TRIAL_DEADLINE.as_secs()))) {
            Ok(()) => Ok(sandbox),
            Err(cause) => Err(NoSandbox {
                reason: format!("{} cannot start a sandbox here: {cause}", sandbox.program.display()),
                remedy: tool.how_to_allow().into(),
            }),
        }
    }

    pub fn name(&self) -> &'static str {
        match self.tool {
            Tool::Bubblewrap => "bubblewrap",
            Tool::Seatbelt => "Seatbelt",
        }
    }

    /// Whether it can show a program other files than the real ones, and only its own processes.
    pub(crate) fn has_namespaces(&self) -> bool {
        self.tool == Tool::Bubblewrap
    }

    async fn try_once(&self, launcher: &Launcher, env: &Environment) -> Result<(), String> {
        let confined = launcher.confined(self, Confinement::default());
        let mut script =
            confined.script("#!/bin/sh", "/".as_ref(), env).map_err(|error| error.to_string())?;
        let mut output = String::new();
        loop {
            match script.next().await {
                ScriptEvent::Output(text) if output.is_empty() => output = text.trim().into(),
                ScriptEvent::Output(_) => {}
                ScriptEvent::Exited(exit) if exit.success() => return Ok(()),
                ScriptEvent::Exited(_) if output.is_empty() => return Err("it gave no reason".into()),
                ScriptEvent::Exited(_) => return Err(output),
            }
        }
    }
}

impl Tool {
    fn command(self) -> &'static str {
        match self {
            Self::Bubblewrap => "bwrap",
            Self::Seatbelt => "sandbox-exec",
        }
    }

    fn find(self, env: &Environment) -> Option<PathBuf> {
        let in_system = SYSTEM_FOLDERS.iter().map(|folder| Path::new(folder).join(self.command()));
        find_program(self.command(), env).into_iter().chain(in_system).find(|program| program.is_file())
    }

    fn how_to_install(self) -> &'static str {
        match self {
            Self::Bubblewrap => {
                "Install the package `bubblewrap`, such as with `sudo apt install bubblewrap`."
            }
            Self::Seatbelt => "It is part of macOS: check that /usr/bin/sandbox-exec exists.",
        }
    }

    fn how_to_allow(self) -> &'static str {
        match self {
            Self::Bubblewrap => {
                "Allow unprivileged user namespaces. On Ubuntu, enable the AppArmor profile \
                 `bwrap-userns-restrict`; in a container, allow it to create namespaces."
            }
            Self::Seatbelt => "Start Rota outside any other sandbox: they cannot be nested.",
        }
    }
}
