//! What a script prints and how it ends, and the login shell's PATH.

use rota_agent::{Exit, ScriptEvent, login_path};

use crate::{env, launcher, program};

pub async fn run(text: &str) -> (String, Exit) {
    let mut script = launcher().script(text, "/".as_ref(), &env(&[])).unwrap();
    let mut output = String::new();
    loop {
        match script.next().await {
            ScriptEvent::Output(text) => output += &text,
            ScriptEvent::Exited(exit) => return (output, exit),
        }
    }
}

#[tokio::test]
async fn both_streams_arrive_in_order_before_the_exit() {
    let (output, exit) = run("cat; echo a; echo b >&2; echo c >/dev/stdout; exit 3").await;
    assert_eq!((output.as_str(), exit.to_string().as_str()), ("a\nb\nc\n", "exit status 3"));
}

#[tokio::test]
async fn a_failing_line_fails_the_script() {
    let (output, exit) = run("false\necho done").await;
    assert_eq!((output.as_str(), exit.code()), ("", Some(1)));
}

#[tokio::test]
async fn a_signal_is_no_status() {
    let (_, exit) = run("kill -9 0").await;
    assert_eq!((exit.code(), exit.success(), exit.to_string().as_str()), (None, false, "signal 9"));
}

#[tokio::test]
async fn the_first_line_picks_the_interpreter_however_the_file_was_saved() {
    let (output, exit) = run("\u{feff}\r\n#!/usr/bin/env sh\r\nfalse\r\necho done\r\n").await;
    assert_eq!((output.as_str(), exit.success()), ("done\n", true));
    let error = launcher().script("#!/no/such\n", "/".as_ref(), &env(&[])).err().unwrap();
    assert!(error.to_string().contains("`/no/such` was not found"));
}

#[tokio::test]
async fn a_long_script_with_long_output_keeps_its_characters_whole() {
    let text = "€".repeat(200_000);
    let (output, _) = run(&format!("printf %s '{text}'; printf '\\377\\342'")).await;
    assert!(output == text + "\u{fffd}\u{fffd}");
}

#[tokio::test]
async fn the_hosts_environment_is_not_inherited() {
    assert!(std::env::var("CARGO_PKG_NAME").is_ok());
    assert_eq!(run("echo $CARGO_PKG_NAME$PATH").await.0, "/usr/bin:/bin\n");
}

#[tokio::test]
async fn a_missing_folder_is_named() {
    let error = launcher().script("true", "/no/such".as_ref(), &env(&[])).err().unwrap();
    assert_eq!(error.to_string(), "The folder /no/such does not exist");
}

#[tokio::test]
async fn path_comes_from_a_noisy_login_shell_unless_it_is_given() {
    let folder = tempfile::tempdir().unwrap();
    let profile = r#"printf 'PATH=/wrong \377'; sleep 600 & export PATH='/my tools'; eval "$4""#;
    let shell = program(folder.path(), "shell", profile);
    let shell = ("SHELL", shell.to_str().unwrap());
    assert_eq!(login_path(&env(&[shell])).await, "/my tools");
    assert_eq!(login_path(&env(&[shell, ("ROTA_PATH", "/given")])).await, "/given");
    assert_eq!(login_path(&env(&[("SHELL", "/bin/false")])).await, "/usr/bin:/bin");
}
