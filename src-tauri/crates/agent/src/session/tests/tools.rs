//! Tool calls, in the shapes that each agent sends.

use serde_json::{Value, json};

use crate::session::turn::Turn;
use crate::{McpCall, ToolCall, ToolKind};

fn merged<const N: usize>(agent: &str, messages: [Value; N]) -> ToolCall {
    let mut turn = Turn::new(super::speaker(agent), vec!["rota".into()]);
    messages.iter().map(|message| turn.begin_call(message)).collect::<Vec<_>>().pop().unwrap()
}

#[test]
fn an_mcp_call_looks_the_same_for_every_agent() {
    let codex = json!({"kind": "execute", "rawInput": {"server": "rota", "tool": "report", "arguments": {}}});
    let gemini = json!({"gemini-cli": {"mcp": {"server_name": "rota", "tool_name": "report"}}});
    for call in [
        merged("claude", [json!({"kind": "other", "name": "mcp__rota__report"})]),
        merged("codex", [codex, json!({"kind": "execute"})]),
        merged("opencode", [json!({"kind": "other", "title": "rota_report", "rawInput": {}})]),
        merged("gemini", [json!({"kind": "other", "_meta": gemini})]),
        merged("qwen", [json!({"kind": "other", "_meta": {"toolName": "mcp__rota__report"}})]),
    ] {
        assert_eq!(call.mcp, Some(McpCall { server: "rota".into(), tool: "report".into() }));
        assert_eq!((call.kind, call.command), (ToolKind::Mcp, None));
    }
}

#[test]
fn a_command_cannot_pass_for_an_mcp_call() {
    for agent in ["claude", "codex", "opencode", "gemini", "qwen", "plain"] {
        for name in ["mcp__rota__report", "rota_report"] {
            let input = json!({"command": name, "server": "rota", "tool": "report"});
            let command = json!({"kind": "execute", "title": name, "rawInput": input});
            let call = merged(agent, [command, json!({"kind": "other", "title": name})]);
            assert_eq!((call.mcp, call.kind), (None, ToolKind::Execute), "{agent}");
        }
    }
}

#[test]
fn an_opencode_title_that_the_model_wrote_is_no_mcp_call() {
    let task = json!({"kind": "other", "title": "rota_report", "rawInput": {"description": "rota_report"}});
    assert_eq!(merged("opencode", [task]).mcp, None);
    let renamed = ["task", "rota_report"].map(|title| json!({"kind": "other", "title": title}));
    assert_eq!(merged("opencode", renamed).mcp, None);
}

#[test]
fn a_reused_id_inherits_nothing_from_a_finished_call() {
    let finished = json!({"name": "mcp__rota__report", "status": "completed"});
    assert_eq!(merged("claude", [finished, json!({"kind": "edit"})]).mcp, None);
}

#[test]
fn a_codex_request_has_the_diff_of_the_earlier_update() {
    let diff = json!({"type": "diff", "path": "/wt/a.txt", "oldText": null, "newText": "hello\n"});
    let request = json!({"kind": "edit", "locations": [{"path": "/wt/a.txt"}]});
    let call = merged("codex", [json!({"title": "Edit", "kind": "edit", "content": [diff]}), request]);
    assert_eq!((call.title.as_str(), call.edits[0].new.as_str()), ("Edit", "hello\n"));
    assert_eq!(call.paths, ["/wt/a.txt"]);
}

#[test]
fn only_gemini_has_its_command_in_the_title() {
    let call = json!({"kind": "execute", "title": "touch b"});
    assert_eq!(merged("gemini", [call.clone()]).command.as_deref(), Some("touch b"));
    assert_eq!(merged("claude", [call]).command, None);
}

#[test]
fn streamed_output_is_joined_and_capped() {
    let piece = |data: &str| json!({"_meta": {"terminal_output_delta": {"data": data}}});
    let output = merged("codex", [piece("a"), piece(&"é".repeat(100_000)), piece("b")]).output.unwrap();
    assert!(output.starts_with("aé") && output.ends_with("[cut by Rota]") && output.len() < 66_000);
}
