//! Makes a definition of a request, or finds what to ask.

use std::num::NonZeroU32;

use rota_api::{Choices, Definition, Environment, Task};
use rota_schedule::{Doubt, Reading, Zone};
use rota_tools::Fields;
use serde::Deserialize;

use super::naming;
use super::request::{Request, without_command};
use crate::automation::wish;
use crate::engine::Core;
use crate::error::Result;
use crate::store::projects;
use crate::store::threads::ThreadRecord;
use crate::text::fenced;
use crate::{clock, side_call};

pub enum Reply {
    Ask(String),
    /// With the reasons so far for a person to review it.
    Draft(Box<Definition>, Vec<String>),
}

pub async fn reply(
    core: &Core,
    thread: &ThreadRecord,
    choices: &Choices,
    request: &Request,
) -> Result<Reply> {
    let is_git = core.store.read(|db| projects::get(db, &thread.project_id))?.git_root.is_some();
    // Whatever the chat may do, an automation made from it asks.
    let blank = Definition {
        agent: choices.agent.clone(),
        model: choices.model.clone(),
        model_options: choices.model_options.clone(),
        environment: if is_git && thread.checkout.is_some() { Environment::Local } else { Environment::Auto },
        ..Definition::new("", Task::Prompt(String::new()))
    };
    let Reading { schedule, task, max_runs, stop_when, question, assumptions, doubt, .. } =
        request.reading.clone();
    let question = |otherwise: &str| question.unwrap_or_else(|| otherwise.into());
    Ok(match (schedule, task) {
        _ if doubt == Some(Doubt::Unreadable) => match by_agent(core, request, blank).await {
            Ok(reply) => reply,
            Err(error) => Reply::Ask(format!(
                "{}\n\nThe agent could not read it either. {error}",
                question("When should it run?")
            )),
        },
        (Some(schedule), Some(task)) if doubt.is_none() => {
            let (name, max_runs) = (naming::suggest(&task), max_runs.and_then(NonZeroU32::new));
            let definition = Definition {
                name,
                task: Task::Prompt(task),
                schedule: Some(schedule),
                max_runs,
                stop_when,
                ..blank
            };
            Reply::Draft(definition.tidy().into(), assumptions)
        }
        (Some(_), None) if doubt.is_none() => Reply::Ask("What should each run do?".into()),
        _ => Reply::Ask(question("When should it run?")),
    })
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Draft {
        name: String,
        task: String,
        schedule: String,
        timezone: Option<String>,
        max_runs: Option<u32>,
        stop_when: Option<String>,
    },
    Question {
        question: String,
    },
}

/// For words that the grammar cannot read. The agent only rephrases them, and the person always reviews.
async fn by_agent(core: &Core, request: &Request, blank: Definition) -> Result<Reply> {
    let now = clock::now();
    let prompt = format!(
        "Turn a request for a scheduled task into settings. Use no tools, and do not do the task.\n{}\n\n\
         It is now {now}, and the user's zone is {}. Answer with one JSON object:\n\
         {{\"name\": \"a few words\", \"task\": \"what each run does, in the user's own words and language\", \
         \"schedule\": \"five-field cron, an RRULE, or plain English such as 'in 20 minutes' or 'every 2 hours'\", \
         \"timezone\": an IANA zone if the request names a place or else null, \"max_runs\": a number or null, \
         \"stop_when\": a condition or null}}\n\
         If the task or its time is missing, answer {{\"question\": \"what to ask, in the user's language\"}} instead.",
        fenced("request", without_command(&request.messages.join("\n"))),
        Zone::system(),
    );
    let fields = match side_call::ask(core, &blank, &prompt).await.0? {
        Answer::Question { question } => return Ok(Reply::Ask(crate::text::one_line(&question, 500))),
        Answer::Draft { name, task, schedule, timezone, max_runs, stop_when } => Fields {
            name: Some(name),
            prompt: Some(task),
            schedule: Some(schedule),
            timezone,
            max_runs,
            stop_when,
            ..Fields::default()
        },
    };
    let definition = wish::apply(fields, blank, None, now)?;
    definition.validate()?;
    Ok(Reply::Draft(
        definition.into(),
        vec!["An agent read this request. Check that the times are what you meant.".into()],
    ))
}
