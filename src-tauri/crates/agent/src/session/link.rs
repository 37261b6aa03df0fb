//! An agent's process together with the connection to it.

use std::io;
use std::time::Duration;

use agent_client_protocol::{Error, is_connection_terminated, is_incoming_transport_closed};
use tokio::net::unix::pipe;
use tokio::time::timeout;
use tokio_util::task::AbortOnDropHandle;

use super::diagnostics::Diagnostics;
use super::failure::Speaker;
use super::wire::Wire;
use crate::catalog::Setup;
use crate::process::{Invocation, Tree};
use crate::{Agent, AgentError, Exit, LaunchError, Launcher, McpServer, Sandbox, SessionRequest};

/// How long an agent gets to save its history and exit. Codex, the slowest, takes about 2 s.
const EXIT_GRACE: Duration = Duration::from_secs(3);
const STDERR_GRACE: Duration = Duration::from_secs(1);
const COMMAND_NOT_FOUND: i32 = 127;

pub(super) struct Link {
    pub wire: Wire,
    pub speaker: Speaker,
    pub setup: Setup,
    pub diagnostics: Diagnostics,
    /// `None` for a peer that is not a process.
    pub tree: Option<Tree>,
    pub stderr: Option<AbortOnDropHandle<()>>,
}

impl Link {
    pub async fn start(
        launcher: &Launcher,
        agent: &Agent,
        speaker: Speaker,
        request: &SessionRequest,
    ) -> Result<Link, AgentError> {
        let mut setup = Setup {
            env: agent.environment(&request.env),
            masks_settings: launcher.sandbox().is_some_and(Sandbox::has_namespaces),
            ..Setup::default()
        };
        (speaker.quirks().prepare)(request, &mut setup)?;
        let mut needs = agent.needs(speaker.known, &request.cwd, &setup.env);
        needs.files.extend(setup.files.as_ref().map(|folder| folder.path().into()));
        for server in &request.mcp {
            if let McpServer::Stdio { command, .. } = server {
                needs.add_command(command);
            }
        }
        let args = agent.args.iter().map(Into::into).collect();
        let invocation =
            Invocation { program: &agent.program, args, cwd: &request.cwd, env: &setup.env, needs };
        let (tree, input, [output, stderr]) = spawn(launcher, invocation)?;
        let diagnostics = Diagnostics::default();
        let stderr = Some(AbortOnDropHandle::new(tokio::spawn(diagnostics.clone().follow(stderr))));
        let wire = Wire::connect(input, output, diagnostics.clone()).await;
        let wire = wire.ok_or_else(|| AgentError::other(format!("Cannot connect to {}", speaker.label)))?;
        Ok(Link { wire, speaker, setup, diagnostics, tree: Some(tree), stderr })
    }

    /// Lets the agent exit by itself, then ends what is left. Cancel-safe.
    pub async fn close(&mut self) -> Option<Exit> {
        self.wire.hang_up();
        let tree = self.tree.as_mut()?;
        let _ = timeout(EXIT_GRACE, tree.wait()).await;
        let exit = tree.stop().await;
        if let Some(stderr) = &mut self.stderr {
            let _ = timeout(STDERR_GRACE, stderr).await;
            self.stderr = None;
        }
        Some(exit)
    }

    /// The agent's own error; `None` if the error only says that the connection has ended.
    pub fn refusal(&self, error: &Error) -> Option<AgentError> {
        let lost = is_incoming_transport_closed(error) || is_connection_terminated(error);
        (!lost).then(|| self.speaker.failed_with_error(error))
    }

    /// Ends what is left of an agent whose connection has ended, and says what happened. Cancel-safe.
    pub async fn lost(&mut self) -> AgentError {
        let exit = self.close().await;
        let what = self.diagnostics.fault().unwrap_or_else(|| match exit {
            Some(exit) if exit.sandbox_failed() => "was not run, because its sandbox did not start".into(),
            Some(exit) => format!("stopped unexpectedly with {exit}"),
            None => "stopped unexpectedly".into(),
        });
        let message = self.diagnostics.explain(format!("{} {what}", self.speaker.label));
        if exit.and_then(|exit| exit.code()) == Some(COMMAND_NOT_FOUND) {
            let hint = "Install the program that it needs (most agents need Node.js), or put it on PATH.";
            return AgentError::missing(message, hint);
        }
        AgentError::other(message)
    }
}

fn spawn(
    launcher: &Launcher,
    invocation: Invocation,
) -> Result<(Tree, pipe::Sender, [pipe::Receiver; 2]), LaunchError> {
    let ((stdin, input), (output, stdout), (errors, stderr)) = (io::pipe()?, io::pipe()?, io::pipe()?);
    let input = pipe::Sender::from_owned_fd(input.into())?;
    let outputs =
        [pipe::Receiver::from_owned_fd(output.into())?, pipe::Receiver::from_owned_fd(errors.into())?];
    Ok((launcher.spawn(invocation, [stdin.into(), stdout.into(), stderr.into()])?, input, outputs))
}
