//! Installing and finding agents, with shell scripts in place of node and npm.

use std::fs;
use std::path::Path;

use rota_agent::{Agent, AgentError, AgentErrorKind, Environment, install};

use crate::{env, launcher, program};

const NPM: &str = r#"echo "fetch $2"; /bin/mkdir -p node_modules/.bin; echo new >node_modules/.bin/qwen"#;

fn only(folder: &Path) -> Environment {
    env(&[("PATH", folder.to_str().unwrap())])
}

async fn install_with(folder: &Path, node: &str, npm: &str) -> Result<Vec<String>, AgentError> {
    program(folder, "node", &format!("echo {node}"));
    program(folder, "npm", npm);
    let folder = folder.to_owned();
    let task = tokio::spawn(async move {
        let mut lines = Vec::new();
        install(&launcher(), "qwen", &folder.join("adapters"), &only(&folder), |line| lines.push(line))
            .await?;
        Ok(lines)
    });
    task.await.unwrap()
}

#[tokio::test]
async fn the_pinned_install_is_preferred_to_path() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, adapters) = (folder.path(), folder.path().join("adapters"));
    let find = || Agent::find("qwen", &adapters, &only(folder));
    assert_eq!(find().unwrap_err().kind, AgentErrorKind::Missing);
    let on_path = program(folder, "qwen", "");
    assert_eq!(find().unwrap().program, on_path);
    let lines = install_with(folder, "v24.1.0", NPM).await.unwrap();
    assert_eq!(lines[1], "fetch @qwen-code/qwen-code@0.24.4");
    assert_eq!(find().unwrap().program, adapters.join("qwen/node_modules/.bin/qwen"));
}

#[tokio::test]
async fn a_failed_install_keeps_the_earlier_one_and_a_good_one_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, adapters) = (folder.path(), folder.path().join("adapters"));
    let installed = || fs::read_to_string(adapters.join("qwen/node_modules/.bin/qwen")).unwrap();
    install_with(folder, "v24.1.0", &NPM.replace("new", "old")).await.unwrap();
    let error = install_with(folder, "v24.1.0", &format!("{NPM}; printf offline; exit 1")).await.unwrap_err();
    assert!(error.message.starts_with("npm failed") && error.message.ends_with("offline"), "{error}");
    assert_eq!(installed(), "old\n");
    install_with(folder, "v24.1.0", NPM).await.unwrap();
    assert_eq!(installed(), "new\n");
    assert_eq!(fs::read_dir(&adapters).unwrap().count(), 1);
}

#[tokio::test]
async fn missing_npm_and_old_node_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = install(&launcher(), "qwen", folder.path(), &only(folder.path()), |_| {}).await.unwrap_err();
    assert_eq!(error.message, "Installing Qwen needs `npm`, which is not on PATH");
    let error = install_with(folder.path(), "v20.19.2", NPM).await.unwrap_err();
    assert_eq!(error.message, "Qwen needs Node.js 22 or newer, but found v20.19.2");
}
