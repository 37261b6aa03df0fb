//! How each agent is set up to ask.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Known, Setup};
use crate::{Access, AgentError, Environment, SessionRequest};

fn prepared(id: &str, access: Access, cwd: &Path, env: &[(&str, &str)]) -> Result<Setup, AgentError> {
    let env: Environment = env.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let mut setup = Setup { env: env.clone(), ..Setup::default() };
    (Known::by_id(id)?.quirks.prepare)(&SessionRequest::new(cwd.into(), env, access), &mut setup)?;
    Ok(setup)
}

#[test]
fn claude_spends_no_model_call_on_suggestions() {
    for access in [Access::Ask, Access::Full] {
        let meta = prepared("claude", access, "/".as_ref(), &[]).unwrap().meta.unwrap();
        assert_eq!(meta["claudeCode"]["options"]["promptSuggestions"], false);
    }
}

#[test]
fn opencode_asks_and_keeps_the_users_other_settings() {
    let given = [("OPENCODE_CONFIG_CONTENT", r#"{"model":"lab/m1","permission":{"bash":"allow"}}"#)];
    let setup = prepared("opencode", Access::Ask, "/".as_ref(), &given).unwrap();
    let config: Value = serde_json::from_str(&setup.env["OPENCODE_CONFIG_CONTENT"]).unwrap();
    assert_eq!(config["model"], "lab/m1");
    assert_eq!(config["permission"], json!({"*": "ask"}));
    assert_eq!(setup.env["OPENCODE_DISABLE_PROJECT_CONFIG"], "1");
}

#[test]
fn a_broken_opencode_configuration_is_refused_without_quoting_it() {
    let error = prepared("opencode", Access::Ask, "/".as_ref(), &[("OPENCODE_CONFIG_CONTENT", r#""sk-1""#)]);
    assert_eq!(error.unwrap_err().message, "OPENCODE_CONFIG_CONTENT is not a JSON object (line 1)");
}

#[test]
fn gemini_does_not_trust_a_repository_with_settings_unless_access_is_full() {
    for settings in ["app/.gemini", ".env"] {
        let repository = tempfile::tempdir().unwrap();
        let cwd = repository.path().join("app");
        fs::create_dir(&cwd).unwrap();
        fs::write(repository.path().join(".git"), "").unwrap();
        let trust = |access| {
            let setup = prepared("gemini", access, &cwd, &[("GEMINI_CLI_TRUST_WORKSPACE", "true")]).unwrap();
            (setup.env["GEMINI_CLI_TRUST_WORKSPACE"].clone(), setup.drops_mcp)
        };
        assert_eq!(trust(Access::Ask), ("true".into(), false));
        fs::write(repository.path().join(settings), "").unwrap();
        assert_eq!(trust(Access::Ask), ("false".into(), true));
        assert_eq!(trust(Access::Full), ("true".into(), false));
    }
}

#[test]
fn qwen_gets_ask_rules_that_last_as_long_as_the_session() {
    let setup = prepared("qwen", Access::Ask, "/".as_ref(), &[]).unwrap();
    let file = setup.env["QWEN_CODE_SYSTEM_DEFAULTS_PATH"].clone();
    assert!(fs::read_to_string(&file).unwrap().contains(r#""ask":["Bash""#));
    drop(setup);
    assert!(!Path::new(&file).exists());
}

#[test]
fn agents_are_recognised_by_the_names_that_they_announce() {
    let names = [
        "@agentclientprotocol/claude-agent-acp",
        "@agentclientprotocol/codex-acp",
        "OpenCode",
        "gemini-cli",
        "qwen-code",
        "codex-like",
    ];
    let ids = names.map(|name| Known::by_announced_name(name).map_or("", |known| known.id));
    assert_eq!(ids, ["claude", "codex", "opencode", "gemini", "qwen", ""]);
}
