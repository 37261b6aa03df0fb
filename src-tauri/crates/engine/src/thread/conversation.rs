//! An agent's turn in a thread: its context is resumed or replaced, and it gets Rota's tools.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use rota_agent::{Access, Environment, McpServer, Session, SessionRequest};
use rota_api::{Choices, EntryBody, EntryId, NoteLevel, Permissions, ThreadId};
use rota_tools::Endpoint;

use super::history::{self, History};
use crate::error::Error;
use crate::store::runs::RunRecord;
use crate::store::threads::{self, Context, ThreadRecord};
use crate::tools::{Caller, Toolbox};
use crate::turn::{Ending, Report, Turn};

/// For agents that do not say how full their context is.
const BYTES_PER_TOKEN: usize = 4;

pub struct Opening<'a> {
    pub thread: &'a ThreadRecord,
    /// `None` for a person's turn.
    pub run: Option<&'a RunRecord>,
    /// Where a person's message is in the thread.
    pub asked_at: Option<EntryId>,
    pub choices: Choices,
    pub folder: PathBuf,
    pub environment: Environment,
}

pub struct Conversation {
    thread: ThreadId,
    choices: Choices,
    session: Session,
    /// As it was before this turn.
    context: Context,
    history: Option<History>,
    toolbox: Arc<Toolbox>,
    endpoint: Endpoint,
}

impl Conversation {
    pub async fn open(turn: &mut Turn<'_>, opening: Opening<'_>) -> Result<Self, Ending> {
        let Opening { thread, run, asked_at, choices, folder, environment } = opening;
        thread.check_agent(choices.agent.as_ref()).map_err(Error::from)?;
        let toolbox = Arc::new(Toolbox::new(turn.core.clone(), Caller::in_thread(thread, run, &choices)));
        let endpoint = Endpoint::open(toolbox.clone())
            .await
            .map_err(|error| Error::internal(format!("Rota's tools could not be served: {error}")))?;
        let limit = turn.settings.context_tokens;
        let earlier = thread.context.clone().filter(|context| context.tokens <= limit.into());
        let access = match choices.permissions {
            Permissions::Ask => Access::Ask,
            Permissions::Full => Access::Full,
        };
        let (name, url, bearer) =
            (rota_tools::SERVER_NAME.into(), endpoint.url.clone(), endpoint.token.clone());
        let request = SessionRequest {
            model: choices.model.clone(),
            options: choices.model_options.clone(),
            resume: earlier.as_ref().map(|context| context.session.clone()),
            mcp: vec![McpServer { name, url, bearer }],
            ..SessionRequest::new(folder, environment, access)
        };
        let session = turn.open(choices.agent.as_deref().unwrap_or_default(), request).await?;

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
        Ok(Self { thread: thread.id.clone(), choices, session, context, history, toolbox, endpoint })
    }

    /// The model that will really answer.
    pub fn model(&self) -> Option<String> {
        self.session.offer().model.clone()
    }

    pub fn has_tools(&self) -> bool {
        self.session.has_mcp()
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
        let mut report = turn.converse(&mut self.session, &prompt, timeout).await;
        report.statement = self.toolbox.close();
        self.session.close().await;

        let estimate = self.context.tokens + (report.context.bytes / BYTES_PER_TOKEN) as u64;
        self.context.tokens = report.context.tokens.unwrap_or(estimate);
        if let Some(total) = report.cost_usd {
            // Agents report the whole session's cost, unless they count afresh each time they start.
            let earlier = std::mem::replace(&mut self.context.cost_usd, total);
            report.cost_usd = Some(if total < earlier { total } else { total - earlier });
        }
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
