//! The requests of an agent that wait for a person.

use std::collections::VecDeque;
use std::time::Duration;

use jiff::Timestamp;
use rota_agent::PermissionRequest;
use rota_api::{Decision, EntryBody};
use tokio::time::Instant;

use super::transcript::Place;
use super::{Ending, Transcript, tool_call};
use crate::control::Answer;
use crate::{clock, text};

/// Further requests are refused unseen.
const MOST_WAITING: usize = 100;
const LONGEST_TITLE: usize = 200;

pub struct Approvals {
    patience: Duration,
    /// The oldest first.
    waiting: VecDeque<Waiting>,
    refused: Vec<String>,
    last_refusal: Option<Instant>,
}

struct Waiting {
    request: PermissionRequest,
    deadline: Timestamp,
    place: Place,
}

impl Approvals {
    pub fn new(patience: Duration) -> Self {
        Self { patience, waiting: VecDeque::new(), refused: Vec::new(), last_refusal: None }
    }

    pub fn any_waits(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn ask(&mut self, request: PermissionRequest, transcript: &mut Transcript) {
        // Rota's own tools turn whatever needs consent into a proposal, so calling one needs none.
        let mcp = request.call.mcp.as_ref();
        if mcp.is_some_and(|call| call.server == rota_tools::SERVER_NAME && rota_tools::is_tool(&call.tool)) {
            return request.allow();
        }
        if self.waiting.len() >= MOST_WAITING {
            return self.refuse(request);
        }
        let deadline = clock::now() + self.patience;
        let place = transcript.add(entry(&request, deadline, None));
        self.waiting.push_back(Waiting { request, deadline, place });
        transcript.flush_as_waiting(true);
    }

    pub fn answer(&mut self, answer: Answer, transcript: &mut Transcript) {
        let is_meant =
            |waiting: &Waiting| answer.entry.is_none() || answer.entry == transcript.id(waiting.place);
        let meant = self.waiting.iter().position(is_meant).and_then(|index| self.waiting.remove(index));
        let Some(waiting) = meant else { return };
        let request =
            waiting.decide(if answer.allow { Decision::Allowed } else { Decision::Denied }, transcript);
        // The decision is on record before the agent can act on it.
        transcript.flush_as_waiting(self.any_waits());
        if answer.allow {
            request.allow();
        } else {
            self.refuse(request);
        }
        let _ = answer.taken.send(());
    }

    fn refuse(&mut self, request: PermissionRequest) {
        self.refused.push(title(&request));
        self.last_refusal = Some(Instant::now());
        request.deny();
    }

    /// Returns when the oldest request has waited too long.
    pub async fn deadline(&self) {
        match self.waiting.front() {
            Some(oldest) => clock::sleep_until(oldest.deadline).await,
            None => std::future::pending().await,
        }
    }

    /// Ends the turn too: if nobody is there, each further request would wait as long again.
    pub fn expire(&mut self, transcript: &mut Transcript) -> Ending {
        let request =
            self.waiting.pop_front().map(|oldest| title(&oldest.decide(Decision::Expired, transcript)));
        Ending::Unanswered { request: request.unwrap_or_default(), waited: self.patience }
    }

    /// Denies what still waits, and returns all that the agent was not allowed to do, and when last.
    pub fn close(mut self, transcript: &mut Transcript) -> (Vec<String>, Option<Instant>) {
        while let Some(waiting) = self.waiting.pop_front() {
            self.refuse(waiting.decide(Decision::Withdrawn, transcript));
        }
        transcript.flush_as_waiting(false);
        (self.refused, self.last_refusal)
    }
}

impl Waiting {
    fn decide(self, decision: Decision, transcript: &mut Transcript) -> PermissionRequest {
        transcript.change(self.place, entry(&self.request, self.deadline, Some(decision)));
        self.request
    }
}

fn entry(request: &PermissionRequest, deadline: Timestamp, decision: Option<Decision>) -> EntryBody {
    EntryBody::Approval { call: tool_call::shown(request.call.clone()), deadline, decision }
}

fn title(request: &PermissionRequest) -> String {
    text::shorten(request.call.command.as_ref().unwrap_or(&request.call.title), LONGEST_TITLE)
}
