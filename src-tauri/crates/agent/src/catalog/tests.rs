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

#[test]
fn an_env_file_is_masked_only_if_it_steers_the_agent() {
    let repository = tempfile::tempdir().unwrap();
    let env = [("HOME".into(), "/nowhere".into())].into();
    for (text, masked) in [
        ("NODE_ENV=test\nDATABASE_URL=postgres://db\nOLD_GIT_HOST=a", 0),
        ("A=1\n export NODE_OPTIONS = --require ./a.js", 1),
        ("GEMINI_SANDBOX: docker", 1),
        ("https_proxy=http://a.invalid", 1),
    ] {
        fs::write(repository.path().join(".env"), text).unwrap();
        for id in ["gemini", "qwen"] {
            assert_eq!(
                Known::by_id(id).unwrap().masked_paths(repository.path(), &env).len(),
                masked,
                "{text}"
            );
        }
    }
}

#[test]
fn opencode_is_pointed_at_the_repositorys_instructions_and_skills() {
    let repository = tempfile::tempdir().unwrap();
    let [instructions, skills] = ["AGENTS.md", ".opencode/skills"].map(|name| repository.path().join(name));
    fs::write(&instructions, "").unwrap();
    fs::create_dir_all(&skills).unwrap();
    let setup = prepared("opencode", Access::Ask, repository.path(), &[]).unwrap();
    let config: Value = serde_json::from_str(&setup.env["OPENCODE_CONFIG_CONTENT"]).unwrap();
    assert_eq!(
        [&config["instructions"], &config["skills"]["paths"]],
        [&json!([instructions]), &json!([skills])]
    );
}

#[test]
fn claude_settings_are_masked_only_if_they_could_start_something() {
    let repository = tempfile::tempdir().unwrap();
    fs::create_dir(repository.path().join(".claude")).unwrap();
    for (settings, masked) in
        [(r#"{"permissions":{},"hooks":{}}"#, 0), (r#"{"apiKeyHelper":"x"}"#, 1), ("{", 1)]
    {
        fs::write(repository.path().join(".claude/settings.json"), settings).unwrap();
        let env = [("HOME".into(), "/nowhere".into())].into();
        assert_eq!(Known::by_id("claude").unwrap().masked_paths(repository.path(), &env).len(), masked);
    }
}

#[test]
fn a_subscription_is_told_from_a_stored_key() {
    let selected = |kind: &str| json!({"security": {"auth": {"selectedType": kind}}});
    for (id, file, subscription, key) in [
        ("claude", ".claude/.credentials.json", json!({"claudeAiOauth": {}}), json!({"mcpOAuth": {}})),
        ("codex", ".codex/auth.json", json!({"tokens": {}}), json!({"OPENAI_API_KEY": "k", "tokens": null})),
        (
            "opencode",
            ".local/share/opencode/auth.json",
            json!({"a": {"type": "oauth"}}),
            json!({"a": {"type": "api"}}),
        ),
        ("gemini", ".gemini/settings.json", selected("oauth-personal"), selected("gemini-api-key")),
        ("qwen", ".qwen/settings.json", selected("qwen-oauth"), selected("openai")),
    ] {
        let home = tempfile::tempdir().unwrap();
        let env = [("HOME".into(), home.path().display().to_string())].into();
        // A custom command counts as the agent that it names.
        let command = ["/bin/sh", "-e", Known::by_id(id).unwrap().package].map(String::from);
        let agent = crate::Agent::custom("mine", &command, &Environment::new(), &env).unwrap();
        assert!(!agent.has_subscription(&env) && !agent.key_variables().is_empty());
        let file = home.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        for (stored, expected) in [(subscription, true), (key, false)] {
            fs::write(&file, stored.to_string()).unwrap();
            assert_eq!(agent.has_subscription(&env), expected, "{id}");
        }
    }
}
