//! Gemini CLI.

use std::path::Path;

use super::quirks::named_mcp_call;
use super::{Known, Quirks, Setup};
use crate::{Access, AgentError, SessionRequest};

pub const AGENT: Known = Known {
    id: "gemini",
    label: "Gemini",
    package: "@google/gemini-cli",
    version: "0.72.0",
    command: "gemini",
    sign_in: "Run `gemini` in a terminal and sign in, or set GEMINI_API_KEY.",
    args: &["--acp"],
    node: 20,
    needs_install_script: false,
    announces: &["gemini-cli"],
    quirks: Quirks {
        ask_modes: &["default"],
        full_modes: &["yolo"],
        prepare,
        mcp_call: |message| {
            let mcp = &message.call["_meta"]["gemini-cli"]["mcp"];
            named_mcp_call(&mcp["server_name"], &mcp["tool_name"])
        },
        command_is_title: true,
        ..Quirks::PLAIN
    },
};

/// A trusted folder's settings can switch asking off. An untrusted folder gets neither `yolo` nor
/// MCP servers. So, when asking, a folder is trusted only if it has no settings.
fn prepare(request: &SessionRequest, setup: &mut Setup) -> Result<(), AgentError> {
    let trusted = request.access == Access::Full || !has_settings(&request.cwd);
    setup.env.insert("GEMINI_CLI_TRUST_WORKSPACE".into(), trusted.to_string());
    setup.drops_mcp = !trusted;
    Ok(())
}

/// Gemini also reads a `.env` from the folders above, and that can name a settings file.
fn has_settings(cwd: &Path) -> bool {
    let depth = cwd.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    let mut in_repository = cwd.ancestors().take(depth + 1);
    in_repository.any(|folder| folder.join(".gemini").exists() || folder.join(".env").exists())
}
