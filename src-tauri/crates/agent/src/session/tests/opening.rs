//! Modes, models, options and resuming.

use serde_json::{Value, json};

use super::peer::{Peer, open, request};
use crate::{Access, AgentErrorKind, Event, McpServer, SessionRequest};

fn offering(model: &str, effort: &str) -> Value {
    json!({"sessionId": "s", "configOptions": [
        {"id": "mode", "category": "mode", "currentValue": "agent", "options": [{"value": "agent-full-access"}]},
        {"id": "llm", "category": "model", "currentValue": model,
         "options": [{"group": "g", "options": [{"value": "small"}, {"value": "large"}]}]},
        {"id": "effort", "currentValue": effort, "options": [{"value": "low"}, {"value": "high"}]},
    ]})
}

fn wanting(model: &str, option: (&str, &str)) -> SessionRequest {
    let options = [(option.0.into(), option.1.into())].into();
    SessionRequest { model: Some(model.into()), options, ..request(Access::Ask) }
}

#[tokio::test]
async fn model_options_and_mode_are_set_again_after_resuming() {
    let request = SessionRequest { resume: Some("old".into()), ..wanting("large", ("effort", "high")) };
    let (session, _) = open("codex", request, json!({"sessionCapabilities": {"resume": {}}}), async |peer| {
        peer.answer("session/resume", offering("small", "low")).await;
        let model = peer.answer("session/set_config_option", offering("large", "low")).await;
        assert_eq!(model, json!({"sessionId": "old", "configId": "llm", "value": "large"}));
        assert_eq!(
            peer.answer("session/set_config_option", offering("large", "high")).await["value"],
            "high"
        );
        assert_eq!(peer.answer("session/set_mode", json!({})).await["modeId"], "read-only");
    })
    .await;
    let session = session.unwrap();
    assert!(session.resumed());
    assert_eq!(session.offer().model.as_deref(), Some("large"));
    assert_eq!(session.offer().options[0].current, "high");
}

#[tokio::test]
async fn what_is_not_on_offer_is_refused_with_the_list() {
    for (request, message) in [
        (wanting("huge", ("effort", "low")), "codex has no model `huge`. It offers small, large"),
        (wanting("small", ("effort", "max")), "codex has no value `max` for `effort`. It offers low, high"),
        (wanting("small", ("mode", "agent-full-access")), "codex has no option `mode`. It offers effort"),
    ] {
        let play = async |peer: &mut Peer| drop(peer.answer("session/new", offering("small", "low")).await);
        assert_eq!(open("codex", request, json!({}), play).await.0.err().unwrap().message, message);
    }
}

#[tokio::test]
async fn a_model_that_the_agent_substitutes_is_an_error() {
    let (session, _) = open("plain", wanting("large", ("effort", "low")), json!({}), async |peer| {
        peer.answer("session/new", offering("small", "low")).await;
        peer.answer("session/set_config_option", offering("small", "low")).await;
    })
    .await;
    assert_eq!(session.err().unwrap().message, "plain chose `small` instead of `large`");
}

#[tokio::test]
async fn gemini_loads_without_replaying_and_switches_model_its_own_way() {
    let request =
        SessionRequest { resume: Some("s".into()), model: Some("b".into()), ..request(Access::Full) };
    let (session, mut peer) = open("gemini", request, json!({"loadSession": true}), async |peer| {
        let id = peer.expect("session/load").await["id"].clone();
        peer.say("history").await;
        let models = json!({"currentModelId": "a", "availableModels": [{"modelId": "a"}, {"modelId": "b"}]});
        peer.send(json!({"id": id, "result": {"models": models}})).await;
        assert_eq!(peer.answer("session/set_model", json!({})).await["modelId"], "b");
        assert_eq!(peer.answer("session/set_mode", json!({})).await["modeId"], "yolo");
    })
    .await;
    let mut session = session.unwrap();
    session.prompt("more");
    peer.say("new").await;
    assert!(matches!(session.next().await, Event::Text(text) if text == "new"));
}

#[tokio::test]
async fn a_context_that_cannot_be_resumed_gives_a_fresh_session() {
    let request = SessionRequest { resume: Some("gone".into()), ..request(Access::Ask) };
    let (session, _) = open("plain", request, json!({"loadSession": true}), async |peer| {
        peer.refuse("session/load", -32002).await;
        peer.answer("session/new", json!({"sessionId": "fresh"})).await;
    })
    .await;
    let session = session.unwrap();
    assert_eq!((session.id(), session.resumed()), ("fresh", false));
}

#[tokio::test]
async fn claude_gets_the_mcp_server_and_settings_that_keep_it_asking() {
    let headers = [("Authorization".into(), "Bearer t".into())].into();
    let mcp = vec![McpServer::Http { name: "rota".into(), url: "http://127.0.0.1:1/mcp".into(), headers }];
    let request = SessionRequest { mcp, ..request(Access::Ask) };
    let (session, _) = open("claude", request, json!({"mcpCapabilities": {"http": true}}), async |peer| {
        peer.send(json!({"method": "_auth/status_update", "params": {"authStatus": {"kind": "none"}}})).await;
        let params = peer.answer("session/new", json!({"sessionId": "s"})).await;
        assert_eq!(params["mcpServers"][0]["headers"][0]["value"], "Bearer t");
        assert_eq!(params["_meta"]["claudeCode"]["options"]["settings"]["disableAllHooks"], true);
        assert_eq!(peer.answer("session/set_mode", json!({})).await["modeId"], "default");
    })
    .await;
    let session = session.unwrap();
    assert!(session.has_mcp());
    assert_eq!(session.signed_in().await, Some(false));
}

#[tokio::test]
async fn an_agent_that_refuses_its_asking_mode_is_not_used() {
    let (session, _) = open("qwen", request(Access::Ask), json!({}), async |peer| {
        peer.answer("session/new", json!({"sessionId": "s"})).await;
        peer.refuse("session/set_mode", -32602).await;
    })
    .await;
    assert!(session.err().unwrap().message.starts_with("Cannot set the mode `default`"));
}

#[tokio::test]
async fn a_signed_out_agent_gives_the_remedy() {
    let play = async |peer: &mut Peer| peer.refuse("session/new", -32000).await;
    let error = open("codex", request(Access::Ask), json!({}), play).await.0.err().unwrap();
    assert_eq!(error.kind, AgentErrorKind::Auth);
    assert!(error.hint.unwrap().contains("codex login"));
}

fn stdio(program: &str) -> McpServer {
    let env = [("PATH".into(), "/bin".into())].into();
    McpServer::Stdio { name: "files".into(), command: vec![program.into(), "-e".into()], env }
}

#[tokio::test]
async fn an_agent_without_http_still_gets_the_stdio_servers() {
    let http = McpServer::Http { name: "rota".into(), url: "http://127.0.0.1:1".into(), headers: [].into() };
    let request = SessionRequest { mcp: vec![http, stdio("sh")], ..request(Access::Ask) };
    let (session, _) = open("plain", request, json!({}), async |peer| {
        let env = [json!({"name": "PATH", "value": "/bin"})];
        let servers = json!([{"name": "files", "command": "/bin/sh", "args": ["-e"], "env": env}]);
        assert_eq!(peer.answer("session/new", json!({"sessionId": "s"})).await["mcpServers"], servers);
    })
    .await;
    assert_eq!(session.unwrap().mcp_servers(), ["files"]);
}

#[tokio::test]
async fn a_stdio_server_that_is_not_installed_is_an_error() {
    let request = SessionRequest { mcp: vec![stdio("absent")], ..request(Access::Ask) };
    let error = open("plain", request, json!({}), async |_| {}).await.0.err().unwrap();
    assert_eq!(error.message, "The program `absent` of the MCP server files was not found");
}
