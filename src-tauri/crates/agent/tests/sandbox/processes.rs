//! Statuses, stops and failures to start.

use std::process::Stdio;

use rota_agent::{Launcher, Sandbox};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

use crate::world::{HOST, World, finish, is_locked, until};

/// Prints a line once a daemon that ignores INT and TERM holds the file `lock`.
const DAEMON: &str =
    r#"echo $(setsid -f flock lock sh -c 'trap "" INT TERM; echo held; exec sleep 600' | head -1)"#;

#[tokio::test]
async fn statuses_and_signals_come_out_as_they_were() {
    let world = World::new().await;
    for (script, end) in
        [("exit 1", "exit status 1"), ("exit 137", "exit status 137"), ("kill -9 $$", "signal 9")]
    {
        assert_eq!(finish(world.start(script)).await.1.to_string(), end);
    }
}

#[tokio::test]
async fn a_descriptor_that_the_host_holds_open_stays_outside() {
    let mut world = World::new().await;
    world.env.insert("HOST".into(), HOST.into());
    let script = r#"echo 'ls /proc/self/fd' | "$HOST" "$ROOT/data/work" 7<data"#;
    assert_eq!(world.prepare(script).await, "0\n1\n2\n3");
}

#[tokio::test]
async fn a_stop_lets_the_script_clean_up() {
    let world = World::new().await;
    let mut script = world.start("trap 'echo tidied; exit 3' INT; echo ready; while :; do sleep 0.02; done");
    script.next().await;
    script.stop().await;
    let (output, exit) = finish(script).await;
    assert_eq!((output.as_str(), exit.code()), ("tidied", Some(3)));
}

#[tokio::test]
async fn a_daemon_is_gone_after_an_exit_or_a_stop() {
    let world = World::new().await;
    assert_eq!(world.ok(DAEMON).await, "held");
    assert!(!is_locked(&world.at("data/work/lock")));
    let mut script = world.start(&format!("{DAEMON}; sleep 600"));
    script.next().await;
    assert!(is_locked(&world.at("data/work/lock")));
    script.stop().await;
    assert!(!is_locked(&world.at("data/work/lock")));
}

#[tokio::test]
async fn a_host_whose_binary_was_removed_confines_and_its_death_ends_the_tree() {
    let mut world = World::new().await;
    world.env.insert("HOST".into(), HOST.into());
    world.prepare(r#"cp "$HOST" rota; mkdir tmp"#).await;
    let mut host = tokio::process::Command::new(world.at("rota"));
    // A killed host cannot remove its temporary folders.
    host.arg(world.at("data/work")).env("TMPDIR", world.at("tmp")).env("HOME", world.at("home"));
    let mut host = host.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
    std::fs::remove_file(world.at("rota")).unwrap();
    let script = format!("test $PPID = 1; {DAEMON}; sleep 600\n");
    host.stdin.as_mut().unwrap().write_all(script.as_bytes()).await.unwrap();
    BufReader::new(host.stdout.as_mut().unwrap()).lines().next_line().await.unwrap();
    assert!(is_locked(&world.at("data/work/lock")));
    host.kill().await.unwrap();
    until(|| !is_locked(&world.at("data/work/lock"))).await;
}

#[tokio::test]
async fn a_tool_that_does_not_work_is_no_sandbox_and_runs_nothing() {
    let mut world = World::new().await;
    world
        .prepare(r#"mkdir bin; printf '#!/bin/sh\nexec /usr/bin/bwrap "$@"' >bin/bwrap; chmod +x bin/bwrap"#)
        .await;
    world.env.insert("PATH".into(), format!("{}:/usr/bin:/bin", world.at("bin").display()));
    let launcher = Launcher::new(HOST.into());
    world.sandbox = Sandbox::detect(&launcher, &world.env).await.unwrap();
    world.prepare(r#"printf '#!/bin/sh\necho no namespaces >&2; exit 1' >bin/bwrap"#).await;

    let (output, exit) = finish(world.start("touch ran")).await;
    assert_eq!((output.as_str(), exit.sandbox_failed(), exit.code()), ("no namespaces", true, None));
    let error = crate::agents::open(&world, "touch ran").await.err().unwrap();
    assert_eq!(
        error.message,
        "mine was not run, because its sandbox did not start. Its last output:\nno namespaces"
    );
    assert!(world.list("data/work").is_empty());
    let refusal = Sandbox::detect(&launcher, &world.env).await.unwrap_err();
    assert!(refusal.reason.ends_with("bwrap cannot start a sandbox here: no namespaces"), "{refusal}");
}
