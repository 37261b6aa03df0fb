//! Takes an agent from its start to a session that is ready for a prompt.

use std::time::Duration;

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::schema::{Implementation, InitializeRequest};
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use super::failure::Speaker;
use super::link::Link;
use super::{McpServer, Offer, Session, SessionRequest};
use crate::{Agent, AgentError, AgentErrorKind, Known, Launcher};

const START_DEADLINE: Duration = Duration::from_secs(120);

pub(crate) struct Handshake {
    pub(super) link: Link,
    deadline: Instant,
    /// The answer to `initialize`.
    greeting: Value,
    /// The agent has gone or fallen silent, so there is no use in trying something else.
    pub(super) broken: bool,
}

impl Handshake {
    pub async fn start(
        launcher: &Launcher,
        agent: &Agent,
        request: &SessionRequest,
    ) -> Result<Self, AgentError> {
        let speaker = Speaker { label: agent.label.clone(), known: agent.known };
        let mut handshake = Self::greet(Link::start(launcher, agent, speaker, request).await?).await?;
        let announced = handshake.greeting["agentInfo"]["name"].as_str().and_then(Known::by_announced_name);
        let (None, Some(known)) = (agent.known, announced) else { return Ok(handshake) };

        // A custom command has turned out to be a known agent.
        let link = &mut handshake.link;
        link.speaker.known = announced;
        let started_with = link.setup.env.clone();
        let prepared = (known.quirks.prepare)(request, &mut link.setup);
        // A sandbox has to be built anew, with that agent's state and masks.
        if prepared.is_ok() && link.setup.env == started_with && launcher.sandbox().is_none() {
            return Ok(handshake);
        }
        link.close().await;
        Self::greet(Link::start(launcher, agent, link.speaker.clone(), request).await?).await
    }

    pub(super) async fn greet(link: Link) -> Result<Self, AgentError> {
        let deadline = Instant::now() + START_DEADLINE;
        let mut handshake = Self { link, deadline, greeting: Value::Null, broken: false };
        let client = Implementation::new("rota", env!("CARGO_PKG_VERSION"));
        let hello = json!(InitializeRequest::new(ProtocolVersion::V1).client_info(client));
        let error = match handshake.call("initialize", hello).await {
            Ok(greeting) if greeting["protocolVersion"] == 1 => return Ok(Self { greeting, ..handshake }),
            Ok(_) => AgentError::other(format!("{} does not speak ACP version 1", handshake.label())),
            Err(error) => error,
        };
        handshake.link.close().await;
        Err(error)
    }

    pub fn version(&self) -> Option<String> {
        self.greeting["agentInfo"]["version"].as_str().map(String::from)
    }

    pub(super) fn label(&self) -> &str {
        &self.link.speaker.label
    }

    pub async fn into_session(mut self, request: &SessionRequest) -> Result<Session, AgentError> {
        let takes_http = self.greeting["agentCapabilities"]["mcpCapabilities"]["http"] == true;
        let takes = |server: &&McpServer| takes_http || matches!(server, McpServer::Stdio { .. });
        let servers: Vec<_> =
            request.mcp.iter().filter(takes).filter(|_| !self.link.setup.drops_mcp).collect();
        match self.open(request, &servers).await {
            Ok((id, resumed, offer)) => {
                let servers = servers.iter().map(|server| server.name().into()).collect();
                let (link, access) = (self.link, request.access);
                Ok(Session { link, id, resumed, offer, access, servers, turn: None, lost: false })
            }
            Err(error) => {
                self.link.close().await;
                Err(error)
            }
        }
    }

    async fn open(
        &mut self,
        request: &SessionRequest,
        servers: &[&McpServer],
    ) -> Result<(String, bool, Offer), AgentError> {
        let setup = &self.link.setup;
        let servers: Result<Value, _> = servers.iter().map(|server| server.described(&setup.env)).collect();
        let mut params = json!({"cwd": request.cwd.to_string_lossy(), "mcpServers": servers?});
        if let Some(meta) = &setup.meta {
            params["_meta"] = meta.clone();
        }
        if let Some(id) = &request.resume
            && let Some(answer) = self.resume(id, params.clone()).await?
        {
            return Ok((id.clone(), true, self.configure(id, &answer, request).await?));
        }
        let answer = self.call("session/new", params).await?;
        let id = answer["sessionId"].as_str();
        let id =
            id.ok_or_else(|| AgentError::other(format!("{} opened a session with no id", self.label())))?;
        Ok((id.into(), false, self.configure(id, &answer, request).await?))
    }

    /// `None` if the agent cannot continue that session.
    async fn resume(&mut self, id: &str, mut params: Value) -> Result<Option<Value>, AgentError> {
        let can = &self.greeting["agentCapabilities"];
        let method = if can["sessionCapabilities"]["resume"].is_object() {
            "session/resume"
        } else if can["loadSession"] == true {
            "session/load"
        } else {
            return Ok(None);
        };
        params["sessionId"] = id.into();
        match self.call(method, params).await {
            Err(error) if !self.broken && error.kind == AgentErrorKind::Other => {
                tracing::info!(agent = self.label(), "the earlier session cannot be resumed");
                Ok(None)
            }
            answer => answer.map(Some),
        }
    }

    pub(super) async fn call(&mut self, method: &str, params: Value) -> Result<Value, AgentError> {
        let error = match timeout_at(self.deadline, self.link.wire.call(method, params)).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => match self.link.refusal(&error) {
                Some(refusal) => return Err(refusal),
                None => self.link.lost().await,
            },
            Err(_) => {
                let seconds = START_DEADLINE.as_secs();
                let silent = format!("{} did not answer `{method}` within {seconds} seconds", self.label());
                AgentError::other(self.link.diagnostics.explain(silent))
                    .with_hint("Check that the command speaks ACP and does not wait for a sign-in.")
            }
        };
        self.broken = true;
        Err(error)
    }
}
