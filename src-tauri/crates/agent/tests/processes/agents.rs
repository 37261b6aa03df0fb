//! Agents as processes: a few lines of shell that answer in ACP.

use rota_agent::{Access, Agent, AgentErrorKind, Event, Session, SessionRequest, probe};

use crate::{DAEMON, env, is_alive, launcher};

const ANSWER: &str = include_str!("../answer.sh");

fn agent(body: &str) -> Agent {
    let command = ["sh".into(), "-c".into(), format!("{ANSWER}\n{body}")];
    Agent::custom("mine", &command, &Default::default(), &env(&[])).unwrap()
}

async fn open(body: &str) -> Result<Session, rota_agent::AgentError> {
    let (agent, request) = (agent(body), SessionRequest::new("/".into(), env(&[]), Access::Ask));
    // Spawning also shows that the future can move between threads.
    tokio::spawn(async move { Session::open(&launcher(), &agent, request).await }).await.unwrap()
}

#[tokio::test]
async fn an_agent_that_dies_at_start_is_explained_by_its_output() {
    let error = open("echo 'bad flag' >&2; exit 2").await.err().unwrap();
    assert_eq!(error.message, "mine stopped unexpectedly with exit status 2. Its last output:\nbad flag");
    assert_eq!(open("exec no-such-runtime").await.err().unwrap().kind, AgentErrorKind::Missing);
}

#[tokio::test]
async fn an_agent_that_dies_in_a_turn_fails_it() {
    let mut session =
        open("greet x; session s; read -r line; echo 'out of memory' >&2; kill -9 $$").await.unwrap();
    session.prompt("go");
    let Event::Ended(end) = tokio::spawn(async move { session.next().await }).await.unwrap() else {
        panic!()
    };
    let message = end.result.unwrap_err().message;
    assert_eq!(message, "mine stopped unexpectedly with signal 9. Its last output:\nout of memory");
}

#[tokio::test]
async fn closing_a_deaf_agent_leaves_nothing() {
    let mut session = open(&format!("greet x; session $({DAEMON}); sleep 600")).await.unwrap();
    session.prompt("go");
    assert!(is_alive(session.id()));
    session.close().await;
    assert!(!is_alive(session.id()));
}

#[tokio::test]
async fn a_custom_command_that_is_opencode_is_restarted_so_that_it_asks() {
    let body = "greet OpenCode; session off=$OPENCODE_DISABLE_PROJECT_CONFIG; answer; cat >/dev/null";
    assert_eq!(open(body).await.unwrap().id(), "off=1");
}

#[tokio::test]
async fn a_probe_claims_a_sign_in_only_where_the_agent_checks_it() {
    for (name, signed_in) in [("@agentclientprotocol/codex-acp", Some(true)), ("other", None)] {
        let agent = agent(&format!("greet {name}; session s; answer; cat >/dev/null"));
        let found = probe(&launcher(), &agent, &env(&[])).await.unwrap();
        assert_eq!((found.signed_in, found.version.as_deref()), (signed_in, Some("1.2")));
    }
}
