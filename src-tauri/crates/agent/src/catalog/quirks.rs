//! The ways in which an agent can differ from plain ACP.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::sandbox::State;
use crate::{AgentError, Environment, McpCall, SessionRequest};

#[derive(Debug)]
pub(crate) struct Quirks {
    /// The modes for each kind of access. The first that the agent accepts is used.
    pub ask_modes: &'static [&'static str],
    pub full_modes: &'static [&'static str],
    pub prepare: fn(&SessionRequest, &mut Setup) -> Result<(), AgentError>,
    /// Recognises a call of an MCP tool, from fields that the model does not write.
    pub mcp_call: fn(&ToolMessage) -> Option<McpCall>,
    /// Recognises an update which means that the turn has failed, whatever its stop reason.
    pub signals_failure: fn(&Value) -> bool,
    pub sign_in_check: SignInCheck,
    pub command_is_title: bool,
    /// These two are given the home folder.
    pub state: fn(&Path, &Environment) -> State,
    pub has_subscription: fn(&Path, &Environment) -> bool,
    pub key_variables: &'static [&'static str],
    /// Paths in a repository that can switch asking off or start programs. A sandbox masks them,
    /// unless they are harmless as they stand.
    pub repository_settings: &'static [&'static str],
    pub is_harmless: fn(&Path) -> bool,
}

impl Quirks {
    pub const PLAIN: Quirks = Quirks {
        ask_modes: &[],
        full_modes: &[],
        prepare: |_, _| Ok(()),
        mcp_call: |message| qualified_mcp_name(&message.call["name"]),
        signals_failure: |_| false,
        sign_in_check: SignInCheck::None,
        command_is_title: false,
        state: |_, _| State::default(),
        has_subscription: |_, _| false,
        key_variables: &[],
        repository_settings: &[],
        is_harmless: |_| false,
    };
}

/// How to tell, without calling a model, that an agent has credentials.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SignInCheck {
    None,
    /// `session/new` fails without them.
    AtStart,
    /// It sends `_auth/status_update`.
    Reported,
}

/// How an agent is started for one session.
#[derive(Debug, Default)]
pub(crate) struct Setup {
    /// Given: the sandbox will mask the repository's settings.
    pub masks_settings: bool,
    pub env: Environment,
    /// The `_meta` of the request that opens the session.
    pub meta: Option<Value>,
    /// Holds files that `env` names, for as long as the session lasts.
    pub files: Option<TempDir>,
    /// Started this way, the agent ignores the MCP servers that it is given.
    pub drops_mcp: bool,
}

/// One message about a tool call: an update, or a permission request.
pub(crate) struct ToolMessage<'a> {
    pub call: &'a Value,
    /// Nothing has been heard of this call before.
    pub first: bool,
    /// The names of the MCP servers that the session was given.
    pub servers: &'a [String],
}

/// Reads `mcp__SERVER__TOOL`.
pub(super) fn qualified_mcp_name(name: &Value) -> Option<McpCall> {
    let (server, tool) = name.as_str()?.strip_prefix("mcp__")?.split_once("__")?;
    Some(McpCall { server: server.into(), tool: tool.into() })
}

pub(super) fn named_mcp_call(server: &Value, tool: &Value) -> Option<McpCall> {
    Some(McpCall { server: server.as_str()?.into(), tool: tool.as_str()?.into() })
}
