//! An agent's turn in a thread: its context is resumed or replaced, and it gets Rota's tools.

use std::sync::Arc;
use std::time::Duration;

use rota_agent::{Access, McpServer, Session, SessionRequest};
use rota_api::{Choices, Definition, EntryBody, EntryId, NoteLevel, Permissions, ThreadId};
use rota_tools::Endpoint;

use super::history::{self, History};
use crate::error::Error;
use crate::permission::Gate;
use crate::spending::Gauge;
use crate::store::runs::RunRecord;
use crate::store::threads::{self, Context, ThreadRecord};
use crate::tools::{Caller, Toolbox};
use crate::turn::{Ending, Report, Turn};
use crate::workspace::Site;

/// For agents that do not say how full their context is.
const BYTES_PER_TOKEN: usize = 4;

/// Whose turn it is.
pub enum Speaker<'a> {
    Run(&'a RunRecord),
    /// With their message as a prompt, and where it is in the thread.
    Person(&'a Definition, EntryId),
}

pub struct Conversation {
    thread: ThreadId,
    choices: Choices,
    session: Session,
    gate: Option<Gate>,
    /// As it was before this turn.
    context: Context,
    history: Option<History>,
    toolbox: Arc<Toolbox>,
    endpoint: Endpoint,
}

impl Conversation {
    pub async fn open(
        turn: &mut Turn<'_>,
        thread: &ThreadRecord,
        speaker: Speaker<'_>,
        site: Site,
    ) -> Result<Self, Ending> {
        let (run, asked_at, gate) = match speaker {
            Speaker::Run(run) => {
                (Some(run), None, turn.core.store.read(|db| Gate::for_run(db, run, site.place))?)
            }
            Speaker::Person(message, at) => {
                (None, Some(at), Gate::for_chat(thread.project_id.clone(), message.clone(), site.place))
            }
        };
        let choices = Choices::from(&gate.definition);
        thread.check_agent(choices.agent.as_ref()).map_err(Error::from)?;
        let toolbox = Toolbox::new(turn.core.clone(), Caller::in_thread(thread, run, &choices));
        let toolbox = Arc::new(toolbox.masking(turn.surroundings.loan.mask.clone()));
        let endpoint = Endpoint::open(toolbox.clone())
            .await
            .map_err(|error| Error::internal(format!("Rota's tools could not be served: {error}")))?;
        let limit = turn.settings.context_tokens;
        let earlier = thread.context.clone().filter(|context| context.tokens <= limit.into());
        // At every other level the agent asks, and Rota answers.
        let access = if choices.permissions == Permissions::Full { Access::Full } else { Access::Ask };
        let headers = [("Authorization".into(), format!("Bearer {}", endpoint.token))].into();
        let tools =
            McpServer::Http { name: rota_tools::SERVER_NAME.into(), url: endpoint.url.clone(), headers };
        let request = SessionRequest {
            model: choices.model.clone(),
            options: choices.model_options.clone(),
            resume: earlier.as_ref().map(|context| context.session.clone()),
            mcp: [tools].into_iter().chain(turn.surroundings.mcp_servers()).collect(),
            ..SessionRequest::new(site.folder, turn.surroundings.variables.environment.clone(), access)
        };
        let session =
            turn.open(choices.agent.as_deref().unwrap_or_default(), &site.launcher, request).await?;
        if !session.has_mcp() && turn.surroundings.mcp_servers().next().is_some() {
            turn.transcript
                .note(NoteLevel::Warning, "This agent does not take the MCP servers of its connections.");
        }

        let why_fresh = match (&thread.context, &earlier) {
            _ if session.resumed() => None,
            (Some(_), Some(_)) => Some("The agent could not resume its earlier context.".into()),
            (Some(_), None) => Some(format!("The agent's context had grown past {limit} tokens.")),
            // Scripts may have had turns here.
            (None, _) => thread.automation_id.as_ref().map(|_| "The agent is new to this thread.".into()),
        };
        let this_run = run.map(|run| &run.id);
        let history = match why_fresh {
            Some(reason) => {
                turn.core.store.read(|db| history::summarise(db, &thread.id, asked_at, this_run, reason))?
            }
            None => None,
        };
        let fresh = Context { session: session.id().into(), tokens: 0, cost_usd: 0.0 };
        let context = earlier.filter(|_| session.resumed()).unwrap_or(fresh);
        Ok(Self {
            thread: thread.id.clone(),
            choices,
            session,
            gate: Some(gate),
            context,
            history,
            toolbox,
            endpoint,
        })
    }

    /// The model that will really answer.
    pub fn model(&self) -> Option<String> {
        self.session.offer().model.clone()
    }

    pub fn has_tools(&self) -> bool {
        self.session.mcp_servers().iter().any(|name| name == rota_tools::SERVER_NAME)
    }

    /// Takes the turn and ends the agent. `entry` shows what was asked, unless the thread does already.
    pub async fn say(
        mut self,
        turn: &mut Turn<'_>,
        text: &str,
        entry: Option<EntryBody>,
        timeout: Duration,
    ) -> Report {
        // Before the turn, so that after a crash the thread goes on from this context.
        self.save(turn);
        let mut prompt = text.to_owned();
        if let Some(history) = self.history.take() {
            prompt = history.before(text);
            turn.transcript.add(EntryBody::FreshContext { reason: history.reason, summary: history.summary });
        }
        if let Some(entry) = entry {
            turn.transcript.add(entry);
        }
        let mut gauge = Gauge::new(&turn.settings.prices, self.model().as_deref(), self.context.cost_usd);
        let gate = self.gate.take().expect("a conversation has one turn");
        let mut report = turn.converse(&mut self.session, &prompt, gate, &mut gauge, timeout).await;
        report.statement = self.toolbox.close();
        self.session.close().await;

        let estimate = self.context.tokens + (report.context.bytes / BYTES_PER_TOKEN) as u64;
        self.context.tokens = report.context.tokens.unwrap_or(estimate);
        self.context.cost_usd = gauge.session_cost().unwrap_or(self.context.cost_usd);
        self.save(turn);
        drop(self.endpoint);
        report
    }

    fn save(&self, turn: &mut Turn<'_>) {
        let saved = turn.core.store.write(|tx| {
            threads::update(tx, &self.thread, |thread| {
                thread.adopt(&self.choices);
                thread.context = Some(self.context.clone());
            })
        });
        if let Err(error) = saved {
            turn.transcript
                .note(NoteLevel::Warning, format!("The agent's context may not be resumed. {error}"));
        }
    }
}
