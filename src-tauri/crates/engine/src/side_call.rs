//! Asks an agent one question, outside any thread: in an empty folder, with none of Rota's tools, and with
//! every request refused.

use std::collections::BTreeMap;
use std::time::Duration;

use rota_agent::{Access, Event, Session, SessionRequest, Stop};
use rota_api::Choices;
use serde::de::DeserializeOwned;

use crate::clock::in_words;
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::settings;
use crate::{agents, text};

const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
const LONGEST_ANSWER: usize = 64 * 1024;

/// The answer is the JSON object that the agent ends with. A judge named in Settings answers instead of `own`.
pub async fn ask<T: DeserializeOwned>(
    core: &Core,
    own: Choices,
    variables: BTreeMap<String, String>,
    question: &str,
) -> Result<T> {
    let settings = core.store.read(settings::get)?;
    let mut environment = core.tools().await.environment.clone();
    let Choices { agent, model, model_options, .. } = match settings.judge_agent {
        Some(judge) => Choices { agent: Some(judge), model: settings.judge_model, ..Choices::default() },
        None => {
            environment.extend(variables);
            own
        }
    };
    let agent = agents::find(core, agent.as_deref().unwrap_or_default()).await??;
    let folder = tempfile::Builder::new().prefix("rota-").tempdir()?;
    let request = SessionRequest::new(folder.path().into(), environment, Access::Ask);
    let request = SessionRequest { model, options: model_options, ..request };
    let mut session = Session::open(&core.launcher, &agent, request).await?;
    let answer = tokio::time::timeout(TIME_LIMIT, listen(&mut session, question)).await;
    session.close().await;
    let late =
        |_| Error::unavailable(format!("The agent did not answer within {}", in_words(TIME_LIMIT)), None);
    read(&answer.map_err(late)??)
}

async fn listen(session: &mut Session, question: &str) -> Result<String> {
    session.prompt(question);
    let mut answer = String::new();
    loop {
        match session.next().await {
            Event::Text(text) if answer.len() + text.len() > LONGEST_ANSWER => {
                return Err(Error::unavailable("The agent's answer is longer than 64 KiB", None));
            }
            Event::Text(text) => answer += &text,
            Event::Permission(request) => request.deny(),
            Event::Ended(end) if end.result == Ok(Stop::Finished) => return Ok(answer),
            Event::Ended(end) => {
                end.result?;
                return Err(Error::unavailable("The agent stopped before it had answered", None));
            }
            _ => {}
        }
    }
}

/// Models wrap their JSON in prose and code fences, and may quote some before they give their own.
fn read<T: DeserializeOwned>(answer: &str) -> Result<T> {
    let object_at =
        |(start, _)| serde_json::Deserializer::from_str(&answer[start..]).into_iter().next()?.ok();
    answer.rmatch_indices('{').find_map(object_at).ok_or_else(|| {
        Error::unavailable(
            format!("The agent's answer is not in the form asked for: “{}”", text::one_line(answer, 300)),
            None,
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(serde::Deserialize, Debug, PartialEq)]
    struct Answer {
        met: bool,
    }

    #[test]
    fn the_last_fitting_object_is_the_answer() {
        let answer =
            "The log says {\"met\": true}, but:\n```json\n{\"met\": false, \"why\": {\"a\": \"{\"}}\n```";
        assert_eq!(read::<Answer>(answer).unwrap(), Answer { met: false });
    }

    #[test]
    fn anything_else_is_an_error_that_quotes_it() {
        for answer in ["Yes!", "{\"met\": \"yes\"}", "{\"met\": true"] {
            assert!(read::<Answer>(answer).unwrap_err().0.message.contains(answer));
        }
    }
}
