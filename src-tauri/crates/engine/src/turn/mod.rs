//! One turn of an agent or a script, within its limits and with its transcript.

mod agent;
mod approvals;
mod script;
mod tool_call;
mod transcript;
mod watchdog;

use std::sync::Arc;
use std::time::Duration;

use rota_agent::{AgentError, Exit, Stop};
use rota_api::{Reason, ReasonCode, Settings};
pub use transcript::Transcript;

use crate::control::{Control, Interruption};
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::entries::Owner;
use crate::store::settings;

const LONGEST_SUMMARY: usize = 4_000;

pub struct Turn<'a> {
    pub core: &'a Arc<Core>,
    pub control: &'a Control,
    pub transcript: Transcript,
    /// As they were at its start.
    pub settings: Settings,
}

impl<'a> Turn<'a> {
    pub fn new(core: &'a Arc<Core>, control: &'a Control, owner: Owner) -> Result<Self> {
        let settings = core.store.read(settings::get)?;
        Ok(Self { core, control, transcript: Transcript::new(core.clone(), owner), settings })
    }
}

#[derive(Debug)]
pub enum Ending {
    Interrupted(Interruption),
    TimedOut(Duration),
    Stalled(Duration),
    Unanswered {
        request: String,
        waited: Duration,
    },
    Agent(Result<Stop, AgentError>),
    Exited(Exit),
    /// Something that the turn needs has failed.
    Fault(Reason),
}

impl From<Interruption> for Ending {
    fn from(why: Interruption) -> Self {
        Self::Interrupted(why)
    }
}

impl From<AgentError> for Ending {
    fn from(error: AgentError) -> Self {
        Self::Agent(Err(error))
    }
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        Self::Fault(error.into_reason(ReasonCode::Workspace))
    }
}

/// The facts of a turn, before anyone judges them.
#[derive(Debug)]
pub struct Report {
    pub ending: Ending,
    /// The agent's last message, or the script's last line.
    pub summary: Option<String>,
    /// The requests that a person denied.
    pub refused: Vec<String>,
    pub cost_usd: Option<f64>,
    pub tokens: Option<u64>,
}

impl From<Ending> for Report {
    fn from(ending: Ending) -> Self {
        Self { ending, summary: None, refused: Vec::new(), cost_usd: None, tokens: None }
    }
}

fn summary(text: &str) -> Option<String> {
    Some(crate::text::shorten(text.trim(), LONGEST_SUMMARY)).filter(|text| !text.is_empty())
}
