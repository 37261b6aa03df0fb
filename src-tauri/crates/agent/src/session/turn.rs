//! Turns the messages of one turn into events. No I/O.

use std::collections::HashMap;

use serde_json::Value;

use super::failure::Speaker;
use super::tool_call::{capped, items};
use super::{Event, PlanStep, Stop, Tokens, ToolCall, ToolStatus, TurnEnd};
use crate::AgentError;
use crate::catalog::ToolMessage;

const MAX_FAILURE_TEXT: usize = 8 * 1024;
const MAX_PLAN_STEPS: usize = 200;
const MAX_STEP_TEXT: usize = 4 * 1024;

pub(super) struct Turn {
    speaker: Speaker,
    servers: Vec<String>,
    calls: HashMap<String, ToolCall>,
    /// Set once the agent has signalled a failure: the text since then, which is the error.
    failure: Option<String>,
    /// Qwen counts tokens on message chunks, not in its answer.
    chunk_tokens: Option<Tokens>,
}

impl Turn {
    pub fn new(speaker: Speaker, servers: Vec<String>) -> Self {
        Self { speaker, servers, calls: HashMap::new(), failure: None, chunk_tokens: None }
    }

    pub fn update(&mut self, update: &Value) -> Option<Event> {
        if (self.speaker.quirks().signals_failure)(update) {
            self.failure.get_or_insert_default();
        }
        let text = update["content"]["text"].as_str().filter(|text| !text.is_empty());
        match update["sessionUpdate"].as_str()? {
            "agent_message_chunk" => {
                if let Some(tokens) = Tokens::read(&update["_meta"]["usage"]) {
                    self.chunk_tokens = Some(self.chunk_tokens.unwrap_or_default() + tokens);
                }
                let Some(failure) = &mut self.failure else { return Some(Event::Text(text?.into())) };
                *failure = capped(&format!("{failure}{}", text?), MAX_FAILURE_TEXT);
                None
            }
            "agent_thought_chunk" => Some(Event::Thought(text?.into())),
            "tool_call" => Some(Event::Tool(self.begin_call(update))),
            "tool_call_update" => Some(Event::Tool(self.merge_call(update))),
            "plan" => {
                Some(Event::Plan(items(&update["entries"]).filter_map(step).take(MAX_PLAN_STEPS).collect()))
            }
            "usage_update" => Some(Event::Usage {
                context_used: update["used"].as_u64()?,
                context_size: update["size"].as_u64()?,
                cost_usd: update["cost"]["amount"].as_f64().filter(|_| update["cost"]["currency"] == "USD"),
            }),
            _ => None,
        }
    }

    /// For a new call or a permission request. Some models reuse ids, and a new call must not
    /// inherit what a finished one was.
    pub fn begin_call(&mut self, fields: &Value) -> ToolCall {
        let id = call_id(fields);
        if self.calls.get(id).is_some_and(|call| matches!(call.status, ToolStatus::Done | ToolStatus::Failed))
        {
            self.calls.remove(id);
        }
        self.merge_call(fields)
    }

    fn merge_call(&mut self, fields: &Value) -> ToolCall {
        let id = call_id(fields);
        let message =
            ToolMessage { call: fields, first: !self.calls.contains_key(id), servers: &self.servers };
        let call =
            self.calls.entry(id.into()).or_insert_with(|| ToolCall { id: id.into(), ..Default::default() });
        call.merge(&message, self.speaker.quirks());
        call.clone()
    }

    pub fn end(&self, answer: Result<Value, AgentError>) -> TurnEnd {
        let tokens =
            answer.as_ref().ok().and_then(|answer| Tokens::read(&answer["usage"])).or(self.chunk_tokens);
        TurnEnd { result: answer.and_then(|answer| self.stop(&answer["stopReason"])), tokens }
    }

    fn stop(&self, reason: &Value) -> Result<Stop, AgentError> {
        if let Some(text) = &self.failure {
            return Err(self.speaker.failed_with_text(text));
        }
        match reason.as_str() {
            Some("end_turn") => Ok(Stop::Finished),
            Some("cancelled") => Ok(Stop::Cancelled),
            Some("refusal") => Ok(Stop::Refusal),
            Some("max_tokens" | "max_turn_requests") => Ok(Stop::Limit),
            _ => Err(AgentError::other(format!(
                "{} ended its turn for an unknown reason: {}",
                self.speaker.label,
                capped(&reason.to_string(), 200)
            ))),
        }
    }
}

fn call_id(fields: &Value) -> &str {
    fields["toolCallId"].as_str().unwrap_or_default()
}

fn step(entry: &Value) -> Option<PlanStep> {
    Some(PlanStep {
        text: capped(entry["content"].as_str()?, MAX_STEP_TEXT),
        done: entry["status"] == "completed",
    })
}
