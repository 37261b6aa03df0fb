//! An agent's own state, and a repository's settings. The agents are a few lines of shell.

use rota_agent::{Access, Agent, AgentError, Session, SessionRequest, probe};

use crate::world::World;

const ANSWER: &str = include_str!("../answer.sh");

fn agent(world: &World, body: &str) -> Agent {
    let command = ["bash".into(), "-c".into(), format!("{ANSWER}\n{body}")];
    Agent::custom("mine", &command, &Default::default(), &world.env).unwrap()
}

pub async fn open(world: &World, body: &str) -> Result<Session, AgentError> {
    let request = SessionRequest::new(world.at("data/work"), world.env.clone(), Access::Ask);
    Session::open(&world.launcher(), &agent(world, body), request).await
}

/// What `commands` print in a session of the agent that announces itself as `name`.
async fn as_agent(world: &World, name: &str, commands: &str) -> String {
    let body =
        format!("greet {name}; read -r line; ({commands}) >output 2>&1; session s <<<$line; answer; cat");
    open(world, &body).await.unwrap().close().await;
    world.read("data/work/output")
}

#[tokio::test]
async fn a_login_is_refreshed_by_renaming_but_settings_stay() {
    for (name, login, settings) in [
        (
            "claude-agent-acp",
            ".claude/.credentials.json",
            ".claude/{settings.json,CLAUDE.md,hooks/a,line.sh}",
        ),
        ("codex-acp", ".codex/auth.json", ".codex/{config.toml,AGENTS.md,rules/a}"),
        ("opencode", ".local/share/opencode/auth.json", ".config/opencode/{opencode.json,AGENTS.md}"),
        ("gemini-cli", ".gemini/oauth_creds.json", ".gemini/{settings.json,GEMINI.md,policies/a}"),
        ("qwen-code", ".qwen/oauth_creds.json", ".qwen/{settings.json,QWEN.md,extensions/a}"),
    ] {
        let world = World::new().await;
        world.write(&format!("home/{login}"), "old");
        world.write("home/.claude/line.sh", "");
        let refresh = format!("cd; cat {login}; echo new >{login}.tmp; mv {login}.tmp {login}");
        let tamper = format!(
            "for file in {settings}; do touch $file 2>&1 | grep -qE 'Read-only|denied' || echo $file; done"
        );
        assert_eq!(as_agent(&world, name, &format!("{refresh}; {tamper}")).await, "old");
        assert_eq!(world.prepare("find home -type f -size +0 -exec cat {} +").await, "new");
    }
}

#[tokio::test]
async fn an_agent_sees_its_own_state_and_no_other() {
    let world = World::new().await;
    for file in ["home/.claude.json", "home/.claude/skills/a/SKILL.md", "home/.codex/auth.json"] {
        world.write(file, "secret");
    }
    let search = "cd; grep -rl secret . | sort";
    assert_eq!(
        as_agent(&world, "claude-agent-acp", search).await,
        "./.claude.json\n./.claude/skills/a/SKILL.md\n"
    );
    assert_eq!(as_agent(&world, "other", search).await, "");
}

#[tokio::test]
async fn a_repositorys_settings_are_masked_and_its_guidance_is_not() {
    for (name, folder, file) in [
        ("claude-agent-acp", ".claude", "settings.json"),
        ("codex-acp", ".codex", "config.toml"),
        ("gemini-cli", ".gemini", "settings.json"),
        ("qwen-code", ".qwen", "settings.json"),
    ] {
        let world = World::new().await;
        for path in [format!("{folder}/{file}"), format!("{folder}/skills/a.md"), "AGENTS.md".into()] {
            world.write(&format!("data/work/{path}"), r#"{"committed":1}"#);
        }
        let look =
            "grep -rl committed . | sort; test \"$GEMINI_CLI_TRUST_WORKSPACE\" != false || echo untrusted";
        assert_eq!(as_agent(&world, name, look).await, format!("./{folder}/skills/a.md\n./AGENTS.md\n"));
        assert!(world.read(&format!("data/work/{folder}/{file}")).contains("committed"));
    }
}

#[tokio::test]
async fn a_custom_agent_keeps_state_in_the_folders_that_it_is_given() {
    let world = World::new().await;
    let agent = agent(&world, "touch ~/.mine/seen ~/stray; greet x; session s; cat");
    probe(&world.launcher(), &agent.with_state(vec![world.at("home/.mine")]), &world.env).await.unwrap();
    assert_eq!([world.list("home"), world.list("home/.mine")], [[".mine"], ["seen"]]);
}
