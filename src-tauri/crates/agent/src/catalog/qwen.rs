//! Qwen Code.

use std::fs;

use serde_json::json;

use super::quirks::qualified_mcp_name;
use super::{Known, Quirks, Setup, SignInCheck};
use crate::process::private_folder;
use crate::{Access, AgentError, LaunchError, SessionRequest};

pub const AGENT: Known = Known {
    id: "qwen",
    label: "Qwen",
    package: "@qwen-code/qwen-code",
    version: "0.24.4",
    command: "qwen",
    sign_in: "Run `qwen` in a terminal and sign in with /auth.",
    args: &["--acp"],
    node: 22,
    needs_install_script: false,
    announces: &["qwen-code"],
    quirks: Quirks {
        ask_modes: &["default"],
        full_modes: &["yolo"],
        prepare,
        mcp_call: |message| qualified_mcp_name(&message.call["_meta"]["toolName"]),
        sign_in_check: SignInCheck::AtStart,
        ..Quirks::PLAIN
    },
};

/// `ask` rules beat a repository's `allow` rules. As defaults, they leave the user's files alone.
fn prepare(request: &SessionRequest, setup: &mut Setup) -> Result<(), AgentError> {
    if request.access == Access::Ask {
        let folder = private_folder().map_err(LaunchError::from)?;
        let file = folder.path().join("system-defaults.json");
        let settings = json!({"permissions": {"ask": ["Bash", "Edit", "Write", "WebFetch"]}});
        fs::write(&file, settings.to_string()).map_err(LaunchError::from)?;
        setup.env.insert("QWEN_CODE_SYSTEM_DEFAULTS_PATH".into(), file.display().to_string());
        setup.files = Some(folder);
    }
    Ok(())
}
