//! One call of the git program: no hooks, no prompts, a deadline and a bounded output.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::{Git, Result, WorkspaceError, platform, process};

/// Long enough to fill a very large worktree from LFS.
const DEADLINE: Duration = Duration::from_secs(30 * 60);
const MAX_OUTPUT_BYTES: usize = 512 << 20;
const MAX_MESSAGE_LINES: usize = 8;

const SETTINGS: &[&str] = &[
    platform::NO_HOOKS,
    "core.fsmonitor=false",
    "core.ignoreStat=false",
    "core.quotePath=false",
    "core.safecrlf=false",
    "core.splitIndex=false",
    "credential.interactive=false",
    "gc.auto=0",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=30",
    "i18n.commitEncoding=UTF-8",
    "maintenance.auto=false",
    "submodule.recurse=false",
];

const VARIABLES: &[(&str, &str)] = &[
    ("GCM_INTERACTIVE", "never"),
    ("GIT_ASKPASS", ""),
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_TERMINAL_PROMPT", "0"),
    ("LC_ALL", "C"),
    ("SSH_ASKPASS_REQUIRE", "never"),
];

/// Working files and their git directory. Naming both keeps git from trusting a `.git` pointer.
#[derive(Clone, Debug)]
pub(crate) struct Checkout {
    pub git: Git,
    pub root: PathBuf,
    pub git_dir: PathBuf,
}

impl Checkout {
    pub fn command(&self, verb: &'static str) -> Command {
        let mut command =
            self.git.command(verb).env("GIT_DIR", &self.git_dir).env("GIT_WORK_TREE", &self.root);
        command.process.current_dir(&self.root);
        command
    }
}

pub(crate) struct Command {
    process: tokio::process::Command,
    verb: &'static str,
    input: Vec<u8>,
    deadline: Duration,
    limit: usize,
}

impl Command {
    pub fn new(env: &BTreeMap<String, String>, verb: &'static str) -> Self {
        let mut process = tokio::process::Command::new("git");
        process.env_clear().envs(env).envs(VARIABLES.iter().copied());
        process.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).arg(verb);
        Self { process, verb, input: Vec::new(), deadline: DEADLINE, limit: MAX_OUTPUT_BYTES }
    }

    pub fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.process.args(args);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.process.env(name, value);
        self
    }

    pub fn input(self, input: Vec<u8>) -> Self {
        Self { input, ..self }
    }

    pub fn deadline(self, deadline: Duration) -> Self {
        Self { deadline, ..self }
    }

    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    pub async fn run(self) -> Result<Vec<u8>> {
        let Self { process, verb, input, deadline, limit } = self;
        let command = verb.to_owned();
        let folder = process.as_std().get_current_dir().map(Path::to_owned);
        tracing::debug!(verb, ?folder, "running git");
        match tokio::time::timeout(deadline, process::run(process, &input, limit)).await {
            Ok(Ok(output)) if output.status.success() => Ok(output.stdout),
            Ok(Ok(output)) => {
                let message = last_lines(&output.stderr).unwrap_or_else(|| output.status.to_string());
                Err(WorkspaceError::Command { command, message })
            }
            Ok(Err(error)) => Err(match (error.kind(), folder) {
                (ErrorKind::NotFound, Some(folder)) if !folder.is_dir() => {
                    WorkspaceError::MissingFolder(folder)
                }
                (ErrorKind::NotFound, _) => WorkspaceError::GitMissing,
                (ErrorKind::FileTooLarge, _) => WorkspaceError::TooLarge { command, limit },
                _ => WorkspaceError::io("run", Path::new("git"))(error),
            }),
            Err(_) => Err(WorkspaceError::TimedOut { command, seconds: deadline.as_secs() }),
        }
    }

    pub async fn text(self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.run().await?).trim().to_owned())
    }
}

fn last_lines(stderr: &[u8]) -> Option<String> {
    let text = without_credentials(&String::from_utf8_lossy(stderr));
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    (!lines.is_empty()).then(|| lines[lines.len().saturating_sub(MAX_MESSAGE_LINES)..].join("\n"))
}

/// Messages are stored and shown, and the user part of a remote's address may be a token.
fn without_credentials(text: &str) -> String {
    let mut parts = text.split("://");
    let start = parts.next();
    let addresses = parts.map(|address| {
        let authority = address.split(['/', ' ', '\n']).next().unwrap_or_default();
        authority.rfind('@').map_or(address, |at| &address[at + 1..])
    });
    start.into_iter().chain(addresses).collect::<Vec<_>>().join("://")
}

/// The fields of git's `-z` output.
pub(crate) fn fields(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(|byte| *byte == 0).filter(|field| !field.is_empty())
}
