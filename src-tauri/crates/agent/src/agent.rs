//! An agent program that was found on this computer.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::process::find_program;
use crate::{AgentError, Environment, Known};

#[derive(Clone)]
pub struct Agent {
    pub id: String,
    pub label: String,
    pub program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) extra_env: Environment,
    pub(crate) known: Option<&'static Known>,
}

impl Agent {
    /// Looks among Rota's own installs in `adapters`, then on the PATH of `env`. Starts nothing.
    pub fn find(id: &str, adapters: &Path, env: &Environment) -> Result<Agent, AgentError> {
        let known = Known::by_id(id)?;
        let own = known.program_in(&adapters.join(id));
        let program = std::path::absolute(own).ok().filter(|own| own.is_file());
        let program = program.or_else(|| find_program(known.command, env)).ok_or_else(|| {
            AgentError::missing(
                format!("{} is not installed: `{}` is not on PATH", known.label, known.command),
                format!("Install it in Settings, or run `rota agent install {id}`."),
            )
        })?;
        Ok(Agent {
            id: id.into(),
            label: known.label.into(),
            program,
            args: known.args.iter().map(|&arg| arg.into()).collect(),
            extra_env: Environment::new(),
            known: Some(known),
        })
    }

    /// Any ACP program. `extra_env` is laid over the environment of each of its sessions.
    pub fn custom(
        id: &str,
        command: &[String],
        extra_env: &Environment,
        env: &Environment,
    ) -> Result<Agent, AgentError> {
        let remedy = format!("Register it with its full path: `rota agent add {id} -- /path/to/program`.");
        let Some((name, args)) = command.split_first() else {
            return Err(AgentError::other(format!("The agent {id} has no command")).with_hint(remedy));
        };
        let lookup = if extra_env.contains_key("PATH") { extra_env } else { env };
        let program = find_program(name, lookup).ok_or_else(|| {
            let message = format!("The program `{name}` of the agent {id} is missing or not executable");
            AgentError::missing(message, remedy)
        })?;
        Ok(Agent {
            id: id.into(),
            label: id.into(),
            program,
            args: args.to_vec(),
            extra_env: extra_env.clone(),
            known: None,
        })
    }
}

/// Leaves out the arguments and the environment, which may hold keys.
impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("id", &self.id).field("program", &self.program).finish_non_exhaustive()
    }
}
