//! Claude, through its ACP adapter.

use serde_json::json;

use super::quirks::qualified_mcp_name;
use super::{Known, Quirks, Setup, SignInCheck, ToolMessage};
use crate::{Access, AgentError, McpCall, SessionRequest};

pub const AGENT: Known = Known {
    id: "claude",
    label: "Claude",
    package: "@agentclientprotocol/claude-agent-acp",
    version: "0.101.0",
    command: "claude-agent-acp",
    sign_in: "Run `claude` in a terminal and sign in with /login, or set ANTHROPIC_API_KEY.",
    args: &[],
    node: 22,
    needs_install_script: false,
    announces: &["claude-agent-acp", "claude-code-acp"],
    quirks: Quirks {
        ask_modes: &["default"],
        // Root may not bypass permissions. What is then still asked, the session allows.
        full_modes: &["bypassPermissions", "acceptEdits"],
        prepare,
        mcp_call,
        sign_in_check: SignInCheck::Reported,
        ..Quirks::PLAIN
    },
};

fn prepare(request: &SessionRequest, setup: &mut Setup) -> Result<(), AgentError> {
    // Guessing the next prompt costs a model call after the turn, and Rota never shows the guess.
    let mut options = json!({"promptSuggestions": false});
    // A repository's hooks and MCP servers would run unasked, and `ask` rules beat `allow` rules.
    if request.access == Access::Ask {
        let ask = ["Bash", "Write", "Edit", "NotebookEdit", "WebFetch"];
        options["strictMcpConfig"] = true.into();
        options["settings"] = json!({"disableAllHooks": true, "permissions": {"ask": ask}});
    }
    setup.meta = Some(json!({"claudeCode": {"options": options}}));
    Ok(())
}

fn mcp_call(message: &ToolMessage) -> Option<McpCall> {
    let call = message.call;
    qualified_mcp_name(&call["name"]).or_else(|| qualified_mcp_name(&call["_meta"]["claudeCode"]["toolName"]))
}
