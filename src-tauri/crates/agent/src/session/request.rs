//! What a session is opened with.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::{Environment, McpServer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// The agent's strictest mode. Its requests arrive as events.
    Ask,
    /// The agent's freest mode. Whatever it still asks is allowed, with no event.
    Full,
}

#[derive(Clone)]
pub struct SessionRequest {
    pub cwd: PathBuf,
    pub env: Environment,
    pub access: Access,
    pub model: Option<String>,
    pub options: BTreeMap<String, String>,
    /// The id of an earlier session to continue.
    pub resume: Option<String>,
    pub mcp: Vec<McpServer>,
}

impl SessionRequest {
    /// A fresh session with the agent's own model and options, and no MCP server.
    pub fn new(cwd: PathBuf, env: Environment, access: Access) -> Self {
        Self { cwd, env, access, model: None, options: BTreeMap::new(), resume: None, mcp: Vec::new() }
    }
}
