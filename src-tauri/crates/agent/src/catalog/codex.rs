//! Codex, through its ACP adapter.

use super::quirks::named_mcp_call;
use super::{Known, Quirks, SignInCheck, ToolMessage};
use crate::McpCall;

pub const AGENT: Known = Known {
    id: "codex",
    label: "Codex",
    package: "@agentclientprotocol/codex-acp",
    version: "2.13.0",
    command: "codex-acp",
    sign_in: "Run `codex login` in a terminal.",
    args: &[],
    node: 20,
    needs_install_script: false,
    announces: &["codex-acp"],
    quirks: Quirks {
        ask_modes: &["read-only"],
        full_modes: &["agent-full-access"],
        mcp_call,
        // A 429 or a 500 arrives as this update, then the error as text, then `end_turn`.
        signals_failure: |update| update["_meta"]["codex"]["threadStatus"]["type"] == "systemError",
        sign_in_check: SignInCheck::AtStart,
        ..Quirks::PLAIN
    },
};

/// The adapter builds `rawInput` itself. Its permission request has neither that nor a title.
fn mcp_call(message: &ToolMessage) -> Option<McpCall> {
    let input = &message.call["rawInput"];
    named_mcp_call(&input["server"], &input["tool"]).filter(|_| input["command"].is_null())
}
