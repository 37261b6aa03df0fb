//! No process outlives its run or the host.

use std::path::Path;
use std::process::Stdio;

use rota_agent::{Script, ScriptEvent};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, Command};

use crate::scripts::run;
use crate::{DAEMON, HOST, env, is_alive, launcher, until_gone};

async fn with_daemon(then: &str) -> (Script, String) {
    let mut script =
        launcher().script(&format!("{then}\n{DAEMON}\nsleep 600"), "/".as_ref(), &env(&[])).unwrap();
    let ScriptEvent::Output(pid) = script.next().await else { panic!() };
    assert!(is_alive(&pid));
    (script, pid)
}

fn host(binary: impl AsRef<Path>) -> Child {
    Command::new(binary.as_ref())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

async fn first_line(host: &mut Child, script: &str) -> String {
    host.stdin.as_mut().unwrap().write_all(format!("{script}\n").as_bytes()).await.unwrap();
    BufReader::new(host.stdout.as_mut().unwrap()).lines().next_line().await.unwrap().unwrap()
}

#[tokio::test]
async fn a_daemon_is_gone_when_the_script_has_exited() {
    let (pid, exit) = run(DAEMON).await;
    assert!(exit.success() && !is_alive(&pid));
}

#[tokio::test]
async fn stopping_ends_a_tree_that_ignores_signals() {
    let (mut script, pid) = with_daemon("trap '' INT TERM").await;
    script.stop().await;
    assert!(!is_alive(&pid));
    // The shell may outlive its killed `sleep` for a moment, and report it.
    while let ScriptEvent::Output(_) = script.next().await {}
    assert!(matches!(script.next().await, ScriptEvent::Exited(exit) if !exit.success()));
}

#[tokio::test]
async fn dropping_a_script_ends_its_tree() {
    let (script, pid) = with_daemon("").await;
    drop(script);
    until_gone(&pid).await;
}

#[tokio::test]
async fn killing_the_host_ends_the_tree() {
    let mut host = host(HOST);
    // The script removes its own folder, which a killed host cannot.
    let pid = first_line(&mut host, &format!(r#"rm "$0"; rmdir "${{0%/*}}"; {DAEMON}; sleep 600"#)).await;
    assert!(is_alive(&pid));
    host.kill().await.unwrap();
    until_gone(&pid).await;
}

#[tokio::test]
async fn a_host_whose_binary_was_removed_still_runs_scripts() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let binary = folder.path().join("rota");
    assert!(Command::new("cp").arg(HOST).arg(&binary).status().await.unwrap().success());
    let mut host = host(&binary);
    assert_eq!(first_line(&mut host, "echo before").await, "before");
    std::fs::remove_file(binary).unwrap();
    assert_eq!(first_line(&mut host, "echo after").await, "after");
    assert!(host.wait().await.unwrap().success());
}
