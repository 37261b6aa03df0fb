//! Threads, whose turns come from a person (`chat`) or from a run (`for_run`).

pub mod chat;
pub mod conversation;
pub mod for_run;
mod history;
pub mod removal;

use rota_api::{ApiError, Choices};

use crate::store::threads::ThreadRecord;

impl ThreadRecord {
    /// Refuses any agent but the one that has spoken in it: no other could continue its context.
    pub fn check_agent(&self, wanted: Option<&String>) -> Result<(), ApiError> {
        match self.choices.agent.as_ref().zip(wanted) {
            Some((own, wanted)) if own != wanted => {
                let message =
                    format!("The thread “{}” is with {own}, so {wanted} cannot continue it.", self.title);
                Err(ApiError::invalid(message).hint("Keep the agent, or use a new thread.").field("agent"))
            }
            _ => Ok(()),
        }
    }

    /// Takes on the agent of its first turn. A person's reply gets none of a run's permissions.
    fn adopt(&mut self, choices: &Choices) {
        if self.choices.agent.is_none() {
            self.choices = Choices { permissions: self.choices.permissions, ..choices.clone() };
        }
    }
}
