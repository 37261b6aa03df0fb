//! Scripts, agents and installs as real process trees under the real supervisor.

mod agents;
mod installing;
mod scripts;
mod supervision;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rota_agent::{Environment, Launcher};

const HOST: &str = env!("CARGO_BIN_EXE_rota-test-host");

/// Leaves a daemon in its own session that ignores INT and TERM, and prints its id once it does.
const DAEMON: &str = r#"echo $(setsid -f sh -c 'trap "" INT TERM; echo $$; exec sleep 600 >/dev/null 2>&1')"#;

fn launcher() -> Launcher {
    Launcher::new(HOST.into())
}

fn env(pairs: &[(&str, &str)]) -> Environment {
    [("PATH", "/usr/bin:/bin")]
        .iter()
        .chain(pairs)
        .map(|&(name, value)| (name.into(), value.into()))
        .collect()
}

/// A child writes the file: one that this process had open could be "busy" when a parallel test forks.
fn program(folder: &Path, name: &str, body: &str) -> PathBuf {
    let path = folder.join(name);
    let write = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
    assert!(Command::new("/bin/sh").args(["-c", write]).arg(&path).arg(body).status().unwrap().success());
    path
}

fn is_alive(pid: &str) -> bool {
    let pid: u32 = pid.trim().parse().unwrap();
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z"))
}

async fn until_gone(pid: &str) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while is_alive(pid) {
        assert!(Instant::now() < deadline, "{pid} is still running");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}
