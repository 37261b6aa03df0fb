//! Threads: conversations with one agent, whose turns come from a person or from a run.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{AutomationId, Definition, Entry, EntryId, Environment, Permissions, ProjectId, ThreadId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Thread {
    pub id: ThreadId,
    pub project_id: ProjectId,
    pub title: String,
    /// The automation whose run opened it.
    pub automation_id: Option<AutomationId>,
    /// Null until an agent has taken a turn in it, and fixed from then on.
    pub agent: Option<String>,
    pub model: Option<String>,
    pub model_options: BTreeMap<String, String>,
    /// Of a person's turns. A run brings its automation's.
    pub permissions: Permissions,
    pub is_worktree: bool,
    /// Where its files are, while that folder exists.
    pub folder: Option<String>,
    pub activity: Activity,
    /// Rota has asked about a schedule, and takes the next message as the answer.
    pub awaits_answer: bool,
    pub updated_at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Idle,
    Working,
    /// For a person to answer a request.
    Waiting,
}

/// The threads of the sidebar, the most recent first. Those of quiet runs are left out.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct ListThreads {}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct GetThread {
    pub thread: ThreadId,
}

/// It is listed once it has a message.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct CreateThread {
    pub project: ProjectId,
    pub environment: Environment,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct RenameThread {
    pub thread: ThreadId,
    pub title: String,
}

/// Refused while it is busy. Automations that continue it pause, and its runs and edits stay.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct DeleteThread {
    pub thread: ThreadId,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct GetThreadTranscript {
    pub thread: ThreadId,
    pub before: Option<EntryId>,
    /// 200 unless given; at most 1,000.
    pub limit: Option<u32>,
}

/// A person's message. One that asks for a schedule gets a card; any other starts a turn.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SendMessage {
    pub thread: ThreadId,
    pub text: String,
    /// Replaces the thread's choices. Without it they stay.
    pub choices: Option<Choices>,
    /// Goes to the agent whatever it says.
    pub as_chat: Option<bool>,
}

/// What the composer's controls set.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Choices {
    /// Null: the thread's, or else the default.
    pub agent: Option<String>,
    pub model: Option<String>,
    pub model_options: BTreeMap<String, String>,
    pub permissions: Permissions,
}

impl From<&Definition> for Choices {
    fn from(definition: &Definition) -> Self {
        Self {
            agent: definition.agent.clone(),
            model: definition.model.clone(),
            model_options: definition.model_options.clone(),
            permissions: definition.permissions,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Sent {
    /// Null when the message started a turn.
    pub card: Option<Entry>,
}

/// Undoes what a card's `plain_message` made, and gives that message to the agent.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SendAsChat {
    pub card: EntryId,
    pub choices: Option<Choices>,
}

/// Tells runs that a person is writing in the thread.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct NoteTyping {
    pub thread: ThreadId,
}

/// Ends the turn in progress, a run's too, and answers once it has ended.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct StopThread {
    pub thread: ThreadId,
}

/// Allows or denies what the thread's agent asks for.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub struct AnswerThread {
    pub thread: ThreadId,
    pub entry: EntryId,
    pub allow: bool,
}
