//! A rule as the user writes it.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MAX_PATTERN_BYTES: usize = 1000;
const TOOLS: [&str; 4] = ["read", "edit", "execute", "fetch"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct PermissionRule {
    pub effect: Effect,
    pub subject: Subject,
    pub pattern: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Allow,
    Ask,
    Deny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Tool,
    Command,
    Path,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RuleError {
    pub message: String,
    pub hint: String,
}

impl PermissionRule {
    /// Trims the pattern, and refuses one that would not match what its author expects.
    pub fn checked(self) -> Result<Self, RuleError> {
        let pattern = self.pattern.trim();
        let problem = match self.subject {
            _ if pattern.is_empty() => Some("is empty".into()),
            _ if pattern.len() > MAX_PATTERN_BYTES => Some(format!("is over {MAX_PATTERN_BYTES} bytes long")),
            _ if pattern.contains(char::is_control) => Some("has a line break or control character".into()),
            Subject::Tool => tool_problem(pattern),
            Subject::Command => command_problem(pattern),
            Subject::Path => path_problem(pattern),
        };
        let Some(problem) = problem else {
            return Ok(Self { pattern: pattern.to_owned(), ..self });
        };
        let hint = match self.subject {
            Subject::Tool => "Write read, edit, execute, fetch, or an MCP tool such as github/get_*.",
            Subject::Command => {
                "Write the first words of one command, such as git push. Any words may follow."
            }
            Subject::Path => "Write a file, folder or glob, such as docs, **/*.pem or ~/notes.",
        };
        Err(RuleError { message: format!("The {} pattern {problem}.", self.subject), hint: hint.into() })
    }
}

fn tool_problem(pattern: &str) -> Option<String> {
    let is_mcp = pattern.split_once('/').is_some_and(|(server, tool)| !server.is_empty() && !tool.is_empty());
    if is_mcp || TOOLS.contains(&pattern) {
        glob_problem(pattern)
    } else {
        Some(format!("“{pattern}” names no tool"))
    }
}

fn command_problem(pattern: &str) -> Option<String> {
    let (mut quote, mut escaped) = (None, false);
    for character in pattern.chars() {
        match (quote, character) {
            _ if escaped => escaped = false,
            (None | Some('"'), '\\') => escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            (None, ';' | '&' | '|' | '<' | '>' | '(' | ')' | '$' | '`' | '*' | '#') => {
                return Some(format!("“{pattern}” has an unquoted “{character}”"));
            }
            _ => {}
        }
    }
    (quote.is_some() || escaped).then(|| format!("“{pattern}” has an unfinished quotation"))
}

fn path_problem(pattern: &str) -> Option<String> {
    if pattern.split('/').any(|part| part == "..") {
        Some(format!("“{pattern}” has “..” in it"))
    } else if pattern.starts_with('$') {
        Some(format!("“{pattern}” starts with a variable"))
    } else {
        glob_problem(pattern)
    }
}

fn glob_problem(pattern: &str) -> Option<String> {
    glob::Pattern::new(pattern).err().map(|error| format!("“{pattern}” is no glob: {}", error.msg))
}

impl fmt::Display for PermissionRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} “{}”", self.effect, self.subject, self.pattern)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Allow => "allow",
            Self::Ask => "ask",
            Self::Deny => "deny",
        })
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tool => "tool",
            Self::Command => "command",
            Self::Path => "path",
        })
    }
}
