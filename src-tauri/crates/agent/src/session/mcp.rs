//! The MCP servers that a session is given.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::process::find_program;
use crate::{AgentError, Environment};

#[derive(Clone)]
pub enum McpServer {
    Http {
        name: String,
        url: String,
        headers: BTreeMap<String, String>,
    },
    /// The agent starts it, inside its own sandbox.
    Stdio {
        name: String,
        command: Vec<String>,
        env: Environment,
    },
}

impl McpServer {
    pub fn name(&self) -> &str {
        let (Self::Http { name, .. } | Self::Stdio { name, .. }) = self;
        name
    }

    /// As ACP has it, with a program by its absolute path. Agents pass over a server that does not
    /// start, so a missing program is reported here.
    pub(super) fn described(&self, agent_env: &Environment) -> Result<Value, AgentError> {
        let pairs = |all: &BTreeMap<String, String>| -> Value {
            all.iter().map(|(name, value)| json!({"name": name, "value": value})).collect()
        };
        match self {
            Self::Http { name, url, headers } => {
                Ok(json!({"type": "http", "name": name, "url": url, "headers": pairs(headers)}))
            }
            Self::Stdio { name, command, env } => {
                let Some((word, args)) = command.split_first() else {
                    return Err(AgentError::other(format!("The MCP server {name} has no command")));
                };
                let lookup = if env.contains_key("PATH") { env } else { agent_env };
                let program = find_program(word, lookup).ok_or_else(|| {
                    AgentError::other(format!("The program `{word}` of the MCP server {name} was not found"))
                        .with_hint("Install it, or give its full path.")
                })?;
                Ok(
                    json!({"name": name, "command": program.to_string_lossy(), "args": args, "env": pairs(env)}),
                )
            }
        }
    }
}
