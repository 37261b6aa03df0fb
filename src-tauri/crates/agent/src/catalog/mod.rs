//! The agents that Rota knows. What differs between them is data, in one file each.

mod claude;
mod codex;
mod gemini;
mod opencode;
mod quirks;
mod qwen;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub(crate) use quirks::{Quirks, Setup, SignInCheck, ToolMessage};

use crate::AgentError;

#[derive(Debug)]
pub struct Known {
    pub id: &'static str,
    pub label: &'static str,
    /// The npm package, and the version of it that Rota installs and is tested with.
    pub package: &'static str,
    pub version: &'static str,
    pub command: &'static str,
    /// What to do when the agent is signed out.
    pub sign_in: &'static str,
    pub(crate) args: &'static [&'static str],
    /// The oldest major version of Node.js that will do.
    pub(crate) node: u32,
    pub(crate) needs_install_script: bool,
    /// Its names in the answer to `initialize`, without an npm scope.
    pub(crate) announces: &'static [&'static str],
    pub(crate) quirks: Quirks,
}

static CATALOG: [Known; 5] = [claude::AGENT, codex::AGENT, opencode::AGENT, gemini::AGENT, qwen::AGENT];

pub fn catalog() -> &'static [Known] {
    &CATALOG
}

impl Known {
    pub(crate) fn by_id(id: &str) -> Result<&'static Known, AgentError> {
        CATALOG.iter().find(|known| known.id == id).ok_or_else(|| {
            let ids = CATALOG.each_ref().map(|known| known.id).join(", ");
            let hint = format!("Choose one of {ids}, or register a program with `rota agent add`.");
            AgentError::missing(format!("There is no agent called `{id}`"), hint)
        })
    }

    pub(crate) fn by_announced_name(name: &str) -> Option<&'static Known> {
        let name = name.rsplit('/').next()?.to_lowercase();
        CATALOG.iter().find(|known| known.announces.contains(&name.as_str()))
    }

    pub(crate) fn program_in(&self, npm_prefix: &Path) -> PathBuf {
        npm_prefix.join("node_modules/.bin").join(self.command)
    }
}
