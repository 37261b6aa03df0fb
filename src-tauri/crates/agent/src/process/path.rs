//! Finds the user's PATH, and programs on it.

use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use process_wrap::tokio::{CommandWrap, KillOnDrop, ProcessSession};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use super::Environment;

const DEADLINE: Duration = Duration::from_secs(10);
const MAX_NOISE: u64 = 4 << 20;
const DEFAULT_PATH: &str = "/usr/local/bin:/usr/bin:/bin";
const MARK: &str = "rota-login-path=";

/// `ROTA_PATH` if `env` sets it, else the PATH of the user's login shell, else that of `env`.
pub async fn login_path(env: &Environment) -> String {
    if let Some(path) = env.get("ROTA_PATH") {
        return path.clone();
    }
    ask_shell(env).await.unwrap_or_else(|| {
        tracing::warn!("the login shell gave no PATH, so Rota's own is used");
        env.get("PATH").map_or(DEFAULT_PATH, String::as_str).to_owned()
    })
}

async fn ask_shell(env: &Environment) -> Option<String> {
    let shell = env.get("SHELL").map_or("/bin/sh", String::as_str);
    // The inner sh makes the line mean the same in fish and other shells.
    let print = format!(r#"/bin/sh -c 'echo; echo "{MARK}$PATH"'"#);
    let mut command = CommandWrap::with_new(shell, |command| {
        // Interactive too, because version managers such as nvm live in .bashrc and .zshrc.
        command.args(["-i", "-l", "-c", &print]).env_clear().envs(env);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    });
    let mut child = command.wrap(ProcessSession).wrap(KillOnDrop).spawn().ok()?;
    let path = tokio::time::timeout(DEADLINE, marked_line(child.stdout().take()?)).await;
    let _ = child.start_kill();
    path.ok()?
}

/// Stops at the line itself: something that a profile started may keep the output open.
async fn marked_line(output: impl AsyncRead + Unpin) -> Option<String> {
    let mut lines = BufReader::new(output.take(MAX_NOISE)).split(b'\n');
    loop {
        let line = lines.next_segment().await.ok()??;
        if let Some(path) = String::from_utf8_lossy(&line).strip_prefix(MARK) {
            return (!path.is_empty()).then(|| path.to_owned());
        }
    }
}

/// An absolute path, or a name on the PATH of `env`. The host's own PATH plays no part.
pub(crate) fn find_program(name: &str, env: &Environment) -> Option<PathBuf> {
    which::which_in(name, env.get("PATH"), "/").ok().filter(|found| found.is_absolute())
}
