//! A person's message: one that asks for an automation gets a card, and any other starts a turn.

mod draft;
mod naming;
mod request;
mod risks;

use std::sync::Arc;

use rota_api::{
    ApiError, Card, Choices, Definition, Entry, EntryBody, EntryId, NoteLevel, SendMessage, Task, ThreadId,
};

use self::draft::Reply;
use self::request::Request;
use crate::automation::{defaults, intake, lifecycle};
use crate::credentials::picking;
use crate::engine::Core;
use crate::error::Result;
use crate::store::automations::{self, AutomationRecord};
use crate::store::entries::{self, Owner};
use crate::store::threads::{self, OpenQuestion, ThreadRecord};
use crate::store::{Tx, projects};
use crate::thread::chat::{self, Message};
use crate::{agents, clock, text};

const LONGEST_TITLE: usize = 80;

/// Gives the card, unless the message started a turn.
pub async fn send(core: &Arc<Core>, sent: SendMessage) -> Result<Option<Entry>> {
    let thread = core.store.read(|db| threads::get(db, &sent.thread))?;
    let choices = sent.choices.unwrap_or_else(|| thread.choices.clone());
    let message = check(core, &thread, sent.text, choices).await?;
    core.queue.note_person(thread.id.clone());
    let request = match sent.as_chat {
        Some(true) => None,
        _ => Request::read(&message.text, thread.question.as_ref(), clock::now())?,
    };
    let Some(request) = request else {
        let shown = message.clone();
        return chat::start(core, message, |tx| show(tx, &shown)).map(|()| None);
    };
    let mut reply = draft::reply(core, &thread, &message.choices, &request).await?;
    if let Reply::Draft(definition, concerns) = &mut reply {
        concerns.extend(picking::offer(core, &thread.project_id, definition).await?);
    }
    let card = core.store.write(|tx| {
        show(tx, &message)?;
        add_card(tx, &thread, request, reply)
    })?;
    core.rescheduled.notify_one();
    Ok(Some(card))
}

/// A message is a prompt, so the definitions' own validator and defaults serve for it.
async fn check(core: &Core, thread: &ThreadRecord, text: String, choices: Choices) -> Result<Message> {
    let Choices { agent, model, model_options, permissions } = choices;
    let agent = agent.map(|name| agents::resolve(core, &name)).transpose()?.or(thread.choices.agent.clone());
    thread.check_agent(agent.as_ref())?;
    let asked = Definition {
        agent,
        model,
        model_options,
        permissions,
        ..Definition::new("Chat", Task::Prompt(text))
    };
    let asked = intake::accept(core, &thread.project_id, asked).await?;
    let asked =
        core.store.read(|db| defaults::with_defaults(db, &projects::get(db, &thread.project_id)?, asked))?;
    Ok(Message { thread: thread.id.clone(), text: asked.task.text().into(), choices: Choices::from(&asked) })
}

/// Puts a person's message in its thread, which from then on is theirs to keep.
fn show(tx: &Tx<'_>, message: &Message) -> Result<EntryId> {
    let now = clock::now();
    threads::update(tx, &message.thread, |thread| {
        if !thread.listed && thread.automation_id.is_none() {
            thread.title = text::one_line(request::without_command(&message.text), LONGEST_TITLE);
        }
        (thread.lasting, thread.listed, thread.updated_at) = (true, true, now);
        match thread.choices.agent {
            Some(_) => thread.choices = message.choices.clone(),
            None => thread.choices.permissions = message.choices.permissions,
        }
    })?;
    let prompt = EntryBody::Prompt { text: message.text.clone(), automation: None, header: None };
    entries::append(tx, &Owner::thread(&message.thread), prompt, now)
}

fn add_card(tx: &Tx<'_>, thread: &ThreadRecord, request: Request, reply: Reply) -> Result<Entry> {
    let now = clock::now();
    let plain_message = request.plain_message();
    let question = matches!(reply, Reply::Ask(_)).then_some(OpenQuestion { messages: request.messages });
    threads::update(tx, &thread.id, |thread| thread.question = question)?;
    let card = match reply {
        Reply::Ask(text) => Card::Question { text },
        Reply::Draft(mut definition, mut concerns) => {
            definition.name = naming::unused(tx, &thread.project_id, &definition.name)?;
            let automation = AutomationRecord::new(thread.project_id.clone(), (*definition).clone(), now);
            concerns.extend(risks::of(tx, &automation, now)?);
            if concerns.is_empty() {
                Card::Created { automation: lifecycle::create(tx, automation, now)?.id }
            } else {
                Card::Draft { definition, concerns }
            }
        }
    };
    let id = entries::append(tx, &Owner::thread(&thread.id), EntryBody::Card { card, plain_message }, now)?;
    entries::get(tx, id)
}

/// Makes a draft's card show the automation that was saved from it. One draft makes one automation.
pub fn mark_saved(tx: &Tx<'_>, draft: EntryId, automation: &AutomationRecord) -> Result<()> {
    let EntryBody::Card { card: Card::Draft { .. }, .. } = entries::get(tx, draft)?.body else {
        return Err(ApiError::conflict("That draft has already been saved or sent as chat.").into());
    };
    let card = Card::Created { automation: automation.id.clone() };
    entries::replace(tx, draft, &EntryBody::Card { card, plain_message: None })
}

/// Undoes what a plain message made, and gives that message to the agent.
pub async fn send_as_chat(core: &Arc<Core>, id: EntryId, choices: Option<Choices>) -> Result<()> {
    let (thread, card, text) = core.store.read(|db| plain_card(db, id))?;
    let thread = core.store.read(|db| threads::get(db, &thread))?;
    let message = check(core, &thread, text, choices.unwrap_or_else(|| thread.choices.clone())).await?;
    chat::start(core, message, |tx| {
        // Read again, so that two clicks make one turn.
        plain_card(tx, id)?;
        entries::replace(
            tx,
            id,
            &EntryBody::Note { level: NoteLevel::Info, text: "Sent as chat instead.".into() },
        )?;
        Ok(id)
    })?;
    if let Card::Created { automation } = card
        && !core.store.read(|db| automations::get(db, &automation))?.deleted
    {
        intake::delete(core, &automation.0).await?;
    }
    Ok(())
}

fn plain_card(db: &rusqlite::Connection, id: EntryId) -> Result<(ThreadId, Card, String)> {
    match entries::get(db, id)? {
        Entry {
            thread_id: Some(thread), body: EntryBody::Card { card, plain_message: Some(text) }, ..
        } => Ok((thread, card, text)),
        _ => Err(ApiError::conflict("There is no message to send as chat there.").into()),
    }
}
