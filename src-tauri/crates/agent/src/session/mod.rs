//! A conversation with one agent process.

mod configure;
mod diagnostics;
mod event;
mod failure;
mod handshake;
mod lines;
mod link;
mod mcp;
mod offer;
mod request;
#[cfg(test)]
mod tests;
mod tokens;
mod tool_call;
mod turn;
mod wire;

use std::time::Duration;

pub use event::{
    Event, FileEdit, McpCall, PermissionRequest, PlanStep, Stop, ToolCall, ToolKind, ToolStatus, TurnEnd,
};
pub(crate) use handshake::Handshake;
use link::Link;
pub use mcp::McpServer;
pub use offer::{AgentOption, Choice, Offer};
pub use request::{Access, SessionRequest};
pub use tokens::Tokens;
use turn::Turn;
use wire::Incoming;

use crate::catalog::SignInCheck;
use crate::{Agent, AgentError, Launcher};

const CANCEL_GRACE: Duration = Duration::from_secs(2);
/// Claude gives its own check five seconds.
const SIGN_IN_REPORT: Duration = Duration::from_secs(6);

/// Dropping a session ends the agent's process tree.
pub struct Session {
    link: Link,
    id: String,
    resumed: bool,
    offer: Offer,
    access: Access,
    servers: Vec<String>,
    turn: Option<Turn>,
    /// The connection has ended.
    lost: bool,
}

impl Session {
    /// Starts the agent and readies a session. On an error, no process is left.
    pub async fn open(
        launcher: &Launcher,
        agent: &Agent,
        request: SessionRequest,
    ) -> Result<Session, AgentError> {
        Handshake::start(launcher, agent, &request).await?.into_session(&request).await
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether the agent has the context of the session that was asked for.
    pub fn resumed(&self) -> bool {
        self.resumed
    }

    pub fn offer(&self) -> &Offer {
        &self.offer
    }

    /// Whether the agent was given any of the request's MCP servers.
    pub fn has_mcp(&self) -> bool {
        !self.servers.is_empty()
    }

    /// The names of those that it was given. Not every agent takes one over HTTP.
    pub fn mcp_servers(&self) -> &[String] {
        &self.servers
    }

    pub(crate) async fn signed_in(&self) -> Option<bool> {
        match self.link.speaker.quirks().sign_in_check {
            SignInCheck::None => None,
            SignInCheck::AtStart => Some(true),
            SignInCheck::Reported => {
                tokio::time::timeout(SIGN_IN_REPORT, self.link.wire.reported_sign_in()).await.ok()?
            }
        }
    }

    /// Starts a turn. Call [`next`](Self::next) until it has ended.
    ///
    /// # Panics
    /// If the previous turn has not ended.
    pub fn prompt(&mut self, text: &str) {
        assert!(self.turn.is_none(), "the previous turn has not ended");
        self.turn = Some(Turn::new(self.link.speaker.clone(), self.servers.clone()));
        self.link.wire.prompt(&self.id, text);
    }

    /// The turn's next event. Cancel-safe.
    pub async fn next(&mut self) -> Event {
        let Some(turn) = &mut self.turn else {
            return Event::Ended(TurnEnd {
                result: Err(AgentError::other("No turn is running")),
                tokens: None,
            });
        };
        let answer = loop {
            if self.lost {
                break Err(self.link.lost().await);
            }
            match self.link.wire.receive().await {
                Some(Incoming::Update(update)) => {
                    if let Some(event) = turn.update(&update) {
                        return event;
                    }
                }
                Some(Incoming::Permission { call, verdict }) => {
                    return screen(PermissionRequest { call: turn.begin_call(&call), verdict }, self.access);
                }
                Some(Incoming::Answer(Ok(answer))) => break Ok(answer),
                Some(Incoming::Answer(Err(error))) => match self.link.refusal(&error) {
                    Some(refusal) => break Err(refusal),
                    None => self.lost = true,
                },
                None => self.lost = true,
            }
        };
        let end = turn.end(answer);
        self.turn = None;
        Event::Ended(end)
    }

    /// Cancels a running turn and lets the agent save its history. When it returns, no process is left.
    pub async fn close(&mut self) {
        if self.turn.is_some() {
            self.link.wire.cancel(&self.id);
            // Nothing is allowed any more.
            self.access = Access::Ask;
            let ended = async { while !matches!(self.next().await, Event::Ended(_)) {} };
            let _ = tokio::time::timeout(CANCEL_GRACE, ended).await;
        }
        (self.turn, self.lost) = (None, true);
        self.link.close().await;
    }
}

/// Answers the requests that need no person, and passes on the rest.
fn screen(request: PermissionRequest, access: Access) -> Event {
    let PermissionRequest { call, verdict } = request;
    if access == Access::Full {
        let _ = verdict.send(true);
        Event::Tool(call)
    } else if call.is_too_large_to_judge() {
        let output = Some("Rota refused this call: it is too large to be shown whole for approval.".into());
        Event::Tool(ToolCall { status: ToolStatus::Failed, output, ..call })
    } else {
        Event::Permission(PermissionRequest { call, verdict })
    }
}
