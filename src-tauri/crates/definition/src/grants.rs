//! The names of secrets and connections, and `#name` in a prompt.

use crate::problem::quoted;
use crate::validate::{check_variable, few_entries};
use crate::{Definition, Problem, Task};

const LONGEST_CONNECTION_NAME: usize = 64;

/// No program works without these, and Rota takes a secret's variable away from those that do not name it.
const ESSENTIAL: &[&str] = &["HOME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "TERM", "TMPDIR", "USER"];

/// A secret reaches a run as the variable of its name.
pub fn check_secret_name(name: &str) -> Result<(), Problem> {
    check_variable(name, "")?;
    if ESSENTIAL.contains(&name.to_ascii_uppercase().as_str()) {
        let message = format!("Every program needs {}, so it cannot hold a secret.", quoted(name));
        return Err(Problem::new(message, "Choose another name."));
    }
    Ok(())
}

/// It starts with a letter, so that `#123` is never a connection.
pub fn check_connection_name(name: &str) -> Result<(), Problem> {
    let is_plain = name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_'));
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_lowercase());
    if is_plain && starts_with_letter && name.len() <= LONGEST_CONNECTION_NAME {
        return Ok(());
    }
    Err(Problem::new(
        format!("{} is not a valid name.", quoted(name)),
        format!(
            "Use up to {LONGEST_CONNECTION_NAME} lower-case letters, digits, `-` and `_`, and start with a letter."
        ),
    ))
}

impl Task {
    /// Each word of a prompt that could name a connection: `github` for "see #GitHub.". Code is left out.
    pub fn mentions(&self) -> Vec<String> {
        let Self::Prompt(text) = self else { return Vec::new() };
        let prose = text.split("```").step_by(2).flat_map(|text| text.split('`').step_by(2));
        let words = prose.flat_map(str::split_whitespace).filter_map(|word| {
            let name = word.trim_start_matches(['(', '"', '“']).strip_prefix('#')?;
            Some(name.trim_end_matches(['.', ',', ':', ';', '!', '?', ')', '"', '”']).to_ascii_lowercase())
        });
        words.filter(|name| check_connection_name(name).is_ok()).collect()
    }
}

impl Definition {
    pub(crate) fn check_secrets(&self) -> Result<(), Problem> {
        few_entries("`secrets`", self.secrets.len())?;
        self.secrets.iter().try_for_each(|name| check_secret_name(name))?;
        match self.secrets.iter().find(|name| self.env.contains_key(*name)) {
            Some(name) => Err(Problem::new(
                format!("{} is both a secret and a variable in `env`.", quoted(name)),
                "Remove it from `env`: a secret becomes a variable by itself.",
            )),
            None => Ok(()),
        }
    }

    pub(crate) fn check_connections(&self) -> Result<(), Problem> {
        few_entries("`connections`", self.connections.len())?;
        self.connections.iter().try_for_each(|name| check_connection_name(name))
    }
}
