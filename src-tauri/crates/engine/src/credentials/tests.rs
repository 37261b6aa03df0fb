//! What a loan holds. `gh` and `aws` are stand-in scripts.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use rota_api::{Actor, Definition, ReasonCode, Task};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{LentServer, Loan, Unlent, lend};
use crate::{Caller, Engine, Options, Role};

/// It has the secrets KEY, from a variable, and PASS, from a file. Only PASS is marked for outside text.
struct Lender {
    engine: Engine,
    home: PathBuf,
    _folder: TempDir,
}

impl Lender {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let home = folder.path().canonicalize().unwrap();
        fs::create_dir(home.join("data")).unwrap();
        fs::write(home.join("pass"), "pass-value\n").unwrap();
        let path = home.to_str().unwrap();
        let variables = [("HOME", path), ("ROTA_PATH", path), ("KEY", "key-value"), ("AWS_PROFILE", "other")];
        let engine = Engine::open(Options {
            data_folder: home.join("data"),
            role: Role::Command,
            environment: variables.map(|(name, value)| (name.into(), value.into())).into(),
            supervisor: PathBuf::new(),
        });
        let lender = Self { engine: engine.unwrap(), home, _folder: folder };
        lender
            .call("secrets.set", json!({"name": "KEY", "source": {"kind": "variable", "name": "KEY"}}))
            .await;
        let source = json!({"kind": "file", "path": "~/pass"});
        lender.call("secrets.set", json!({"name": "PASS", "source": source, "outside_text": true})).await;
        lender
    }

    async fn call(&self, method: &str, request: Value) {
        self.engine.call(Caller::trusted(Actor::Window), method, request).await.unwrap();
    }

    async fn connect(&self, connection: Value) {
        self.call("connections.save", json!({"connection": connection})).await;
    }

    fn install(&self, program: &str, script: &str) {
        fs::write(self.home.join(program), format!("#!/bin/sh\n{script}")).unwrap();
        fs::set_permissions(self.home.join(program), Permissions::from_mode(0o755)).unwrap();
    }

    async fn lend(&self, secrets: &[&str], connections: &[&str], outside: bool) -> Result<Loan, Unlent> {
        let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        let blank = Definition::new("job", Task::Script("work".into()));
        let definition = Definition { secrets: owned(secrets), connections: owned(connections), ..blank };
        lend(self.engine.core(), &definition, outside).await
    }

    /// The variables of a run, other than those for finding files.
    async fn environment(&self, loan: &Loan) -> Value {
        let mut environment = self.engine.core().tools().await.environment.clone();
        loan.apply_to(&mut environment);
        environment.retain(|name, _| name != "HOME" && !name.ends_with("PATH"));
        json!(environment)
    }
}

#[tokio::test]
async fn a_run_gets_the_secrets_that_it_names_and_no_source() {
    let lender = Lender::new().await;
    let nothing = lender.lend(&[], &[], false).await.unwrap();
    assert_eq!(lender.environment(&nothing).await, json!({"AWS_PROFILE": "other"}));
    assert_eq!(nothing.hidden, [lender.home.join("pass")]);
    assert!(nothing.mask.is_empty());

    let both = lender.lend(&["KEY", "PASS"], &[], false).await.unwrap();
    let expected = json!({"AWS_PROFILE": "other", "KEY": "key-value", "PASS": "pass-value"});
    assert_eq!(lender.environment(&both).await, expected);
    assert_eq!(both.mask.apply("key-value, pass-value"), "***, ***");
}

#[tokio::test]
async fn outside_text_gets_only_what_is_marked_throughout() {
    let lender = Lender::new().await;
    lender.connect(json!({"name": "marked", "paths": ["~/pass"], "outside_text": true})).await;
    lender.connect(json!({"name": "half", "secrets": ["KEY"], "outside_text": true})).await;
    let loan = lender.lend(&["KEY", "PASS"], &["github", "half", "marked"], true).await.unwrap();
    assert_eq!(json!(loan.variables), json!({"PASS": "pass-value"}));
    assert_eq!(loan.paths, [lender.home.join("pass")]);
    assert_eq!(loan.notes.len(), 3);
    assert!(loan.notes[0].contains("without the secret KEY"));
}

#[tokio::test]
async fn a_secret_for_a_server_is_masked_but_is_no_variable() {
    let lender = Lender::new().await;
    let servers = json!([
        {"kind": "http", "name": "web", "url": "http://localhost/mcp", "headers": {"Authorization": "Bearer ${KEY}"}},
        {"kind": "stdio", "name": "local", "command": ["serve"], "env": {"P": "${PASS}"}},
    ]);
    lender.connect(json!({"name": "tracker", "servers": servers})).await;
    let loan = lender.lend(&[], &["tracker"], false).await.unwrap();
    let [LentServer::Http { headers, .. }, LentServer::Stdio { env, .. }] = &loan.mcp[..] else { panic!() };
    assert_eq!([&headers["Authorization"], &env["P"]], ["Bearer key-value", "pass-value"]);
    assert!(loan.variables.is_empty());
    assert_eq!(loan.mask.apply("key-value"), "***");
}

// One test runs all the scripts: a file that one thread is writing cannot be started while another forks.
#[tokio::test]
async fn logins_lend_their_tokens_or_say_why_not() {
    let lender = Lender::new().await;
    lender.install("gh", "[ $1 != auth ] || echo gh-token-value");
    let keys = r#"{"AccessKeyId": "key-id-value", "SecretAccessKey": "access-key-value"}"#;
    lender.install(
        "aws",
        &format!("[ $4 = --profile=prod ] || exit 1\n[ $2 = get ] && echo eu-west-1 || echo '{keys}'"),
    );
    lender.connect(json!({"name": "aws", "login": {"kind": "aws", "profile": "prod"}})).await;
    let loan = lender.lend(&[], &["aws", "github"], false).await.unwrap();
    let expected = json!({
        "AWS_ACCESS_KEY_ID": "key-id-value", "AWS_SECRET_ACCESS_KEY": "access-key-value",
        "AWS_REGION": "eu-west-1", "AWS_DEFAULT_REGION": "eu-west-1",
        "GH_TOKEN": "gh-token-value", "GITHUB_TOKEN": "gh-token-value",
    });
    assert_eq!(lender.environment(&loan).await, expected);
    assert_eq!(loan.mask.apply("gh-token-value access-key-value eu-west-1"), "*** *** eu-west-1");

    lender
        .call("secrets.set", json!({"name": "GH_TOKEN", "source": {"kind": "variable", "name": "KEY"}}))
        .await;
    let clash = lender.lend(&["GH_TOKEN"], &["github"], false).await.err();
    assert!(matches!(clash, Some(Unlent::Failed(reason)) if reason.message.contains("variable GH_TOKEN")));

    lender.install("gh", "exit 1");
    let Err(Unlent::SignedOut { connection, reason }) = lender.lend(&[], &["github"], false).await else {
        panic!()
    };
    assert_eq!((connection.as_str(), reason.code), ("github", ReasonCode::SignIn));

    lender.install("gh", "while :; do :; done");
    tokio::time::pause();
    let silent = lender.lend(&[], &["github"], false).await.err();
    assert!(matches!(silent, Some(Unlent::Failed(reason)) if reason.message.contains("no answer within 30")));
}
