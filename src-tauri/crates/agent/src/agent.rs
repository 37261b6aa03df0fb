//! An agent program that was found on this computer.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::process::find_program;
use crate::sandbox::{Needs, home};
use crate::{AgentError, Environment, Known};

#[derive(Clone)]
pub struct Agent {
    pub id: String,
    pub label: String,
    pub program: PathBuf,
    pub(crate) args: Vec<String>,
    pub(crate) extra_env: Environment,
    pub(crate) known: Option<&'static Known>,
    state: Vec<PathBuf>,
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
            state: Vec::new(),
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
            state: Vec::new(),
        })
    }

    /// The folders, by absolute path, that the agent may write in a sandbox to keep its login and
    /// history. They are created if they are missing. A known agent needs none.
    pub fn with_state(self, folders: Vec<PathBuf>) -> Agent {
        Agent { state: folders, ..self }
    }

    /// Whether a subscription's login is stored for it in the HOME of `env`.
    pub fn has_subscription(&self, env: &Environment) -> bool {
        let env = self.environment(env);
        let found = self.presumed().zip(home(&env));
        found.is_some_and(|(known, home)| (known.quirks.has_subscription)(&home, &env))
    }

    /// The variables that would switch its billing from a subscription to an API key.
    pub fn key_variables(&self) -> &'static [&'static str] {
        self.presumed().map_or(&[], |known| known.quirks.key_variables)
    }

    /// The repository's settings that a sandboxed session in `cwd` finds empty.
    pub fn masked_paths(&self, cwd: &Path, env: &Environment) -> Vec<PathBuf> {
        self.presumed().map(|known| known.masked_paths(cwd, &self.environment(env))).unwrap_or_default()
    }

    pub(crate) fn environment(&self, env: &Environment) -> Environment {
        env.iter().chain(&self.extra_env).map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    /// `announced` is the known agent that it has turned out to be.
    pub(crate) fn needs(&self, announced: Option<&Known>, cwd: &Path, env: &Environment) -> Needs {
        let mut needs = Needs::default();
        if let Some(known) = announced.or(self.presumed()) {
            (needs.state, needs.masked) = (known.state(env), known.masked_paths(cwd, env));
        }
        needs.state.folders.extend(self.state.iter().cloned());
        needs.add_command(&self.args);
        needs
    }

    /// A custom command that names a known agent may be unable to start, and so to announce itself,
    /// without that agent's state.
    fn presumed(&self) -> Option<&'static Known> {
        let launched = self.args.iter().find(|arg| !arg.starts_with('-')).map(Path::new);
        self.known.or_else(|| Known::named_by(&self.program)).or_else(|| Known::named_by(launched?))
    }
}

/// Leaves out the arguments and the environment, which may hold keys.
impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").field("id", &self.id).field("program", &self.program).finish_non_exhaustive()
    }
}
