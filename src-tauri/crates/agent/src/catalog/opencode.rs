//! OpenCode, which also covers local models.

use serde_json::{Map, Value, json};

use super::{Known, Quirks, Setup, ToolMessage};
use crate::{Access, AgentError, McpCall, SessionRequest};

pub const AGENT: Known = Known {
    id: "opencode",
    label: "OpenCode",
    package: "opencode-ai",
    version: "1.19.5",
    command: "opencode",
    sign_in: "Run `opencode auth login` in a terminal.",
    args: &["acp"],
    node: 18,
    // The script picks the native program for this processor; without it the command is a stub.
    needs_install_script: true,
    announces: &["opencode"],
    quirks: Quirks { ask_modes: &["build"], full_modes: &["build"], prepare, mcp_call, ..Quirks::PLAIN },
};

const CONFIG: &str = "OPENCODE_CONFIG_CONTENT";

/// No mode asks: configuration does, and a repository's own would beat it.
fn prepare(request: &SessionRequest, setup: &mut Setup) -> Result<(), AgentError> {
    if request.access == Access::Full {
        return Ok(());
    }
    let given = setup.env.get(CONFIG).filter(|text| !text.trim().is_empty());
    let mut config: Map<String, Value> =
        serde_json::from_str(given.map_or("{}", String::as_str)).map_err(|error| {
            AgentError::other(format!("{CONFIG} is not a JSON object (line {})", error.line()))
                .with_hint("Correct the variable, or move its settings to OpenCode's configuration file.")
        })?;
    config.insert("permission".into(), json!({"*": "ask"}));
    if let Value::Object(experimental) = config.entry("experimental").or_insert(json!({})) {
        experimental.insert("continue_loop_on_deny".into(), true.into());
    }
    setup.env.insert(CONFIG.into(), Value::Object(config).to_string());
    setup.env.insert("OPENCODE_DISABLE_PROJECT_CONFIG".into(), "1".into());
    Ok(())
}

/// The only sign is the title `SERVER_TOOL`. A call's first title is its tool's name; later ones,
/// and any that repeats an argument, can be the model's words.
fn mcp_call(message: &ToolMessage) -> Option<McpCall> {
    let call = message.call;
    let title = call["title"].as_str()?;
    let echoed = call["rawInput"].as_object().is_some_and(|input| input.values().any(|value| value == title));
    let is_name = title.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if !message.first || call["kind"] != "other" || echoed || !is_name {
        return None;
    }
    message.servers.iter().find_map(|server| {
        let tool = title.strip_prefix(server.as_str())?.strip_prefix('_')?;
        Some(McpCall { server: server.clone(), tool: tool.into() })
    })
}
