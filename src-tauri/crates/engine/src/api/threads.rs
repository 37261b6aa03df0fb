//! The `threads.*` calls.

use std::collections::HashSet;
use std::sync::Arc;

use rota_api::{
    Activity, AnswerThread, ApiError, Choices, CreateThread, Definition, DeleteThread, EntryPage,
    Environment, GetThread, GetThreadTranscript, ListThreads, NoteTyping, RenameThread, SendAsChat,
    SendMessage, Sent, StopThread, Task, Thread, ThreadId,
};
use rusqlite::Connection;

use super::{one_line_name, within};
use crate::automation::defaults;
use crate::engine::Core;
use crate::error::Result;
use crate::store::threads::{self, ThreadRecord};
use crate::store::{entries, projects};
use crate::{clock, composer, thread, workspace};

pub async fn list(core: &Arc<Core>, _: ListThreads) -> Result<Vec<Thread>> {
    let busy = core.queue.busy_threads();
    core.store
        .read(|db| threads::listed(db)?.into_iter().map(|thread| view(core, db, thread, &busy)).collect())
}

pub async fn get(core: &Arc<Core>, request: GetThread) -> Result<Thread> {
    let busy = core.queue.busy_threads();
    core.store.read(|db| view(core, db, threads::get(db, &request.thread)?, &busy))
}

pub async fn create(core: &Arc<Core>, request: CreateThread) -> Result<Thread> {
    core.store.write(|tx| {
        let project = projects::get(tx, &request.project)?;
        if request.environment == Environment::Worktree && project.git_root.is_none() {
            let message = format!("{} is not a git repository, so it has no worktrees.", project.path);
            return Err(ApiError::invalid(message)
                .hint("Work in the folder itself.")
                .field("environment")
                .into());
        }
        let chat = Definition {
            environment: request.environment,
            ..Definition::new("", Task::Prompt(String::new()))
        };
        let layout = defaults::with_defaults(tx, &project, chat)?.into();
        let thread = ThreadRecord::new(&project, "New thread".into(), layout, clock::now());
        threads::save(tx, &thread)?;
        view(core, tx, thread, &HashSet::new())
    })
}

pub async fn rename(core: &Arc<Core>, request: RenameThread) -> Result<()> {
    let title = one_line_name("title", &request.title)?;
    core.store.write(|tx| threads::update(tx, &request.thread, |thread| thread.title = title)).map(drop)
}

pub async fn delete(core: &Arc<Core>, request: DeleteThread) -> Result<()> {
    thread::removal::delete(core, &request.thread).await
}

pub async fn transcript(core: &Arc<Core>, request: GetThreadTranscript) -> Result<EntryPage> {
    let limit = within("limit", request.limit, 200, 1_000)?;
    core.store
        .read(|db| entries::of_thread(db, &threads::get(db, &request.thread)?.id, request.before, limit))
}

pub async fn send(core: &Arc<Core>, request: SendMessage) -> Result<Sent> {
    Ok(Sent { card: composer::send(core, request).await? })
}

pub async fn send_as_chat(core: &Arc<Core>, request: SendAsChat) -> Result<()> {
    composer::send_as_chat(core, request.card, request.choices).await
}

pub async fn typing(core: &Arc<Core>, request: NoteTyping) -> Result<()> {
    core.queue.note_person(core.store.read(|db| threads::get(db, &request.thread))?.id);
    Ok(())
}

pub async fn stop(core: &Arc<Core>, request: StopThread) -> Result<()> {
    // Whoever presses Stop wants the thread, so no run may take it straight away.
    typing(core, NoteTyping { thread: request.thread.clone() }).await?;
    if let Some(control) = core.queue.control_in(&request.thread) {
        control.cancel().await;
    }
    Ok(())
}

pub async fn answer(core: &Arc<Core>, request: AnswerThread) -> Result<()> {
    let waits = core.store.read(|db| entries::waits_for_person(db, &request.thread))?;
    match core.queue.control_in(&request.thread).filter(|_| waits) {
        Some(control) if control.answer(Some(request.entry), request.allow).await => Ok(()),
        _ => Err(ApiError::conflict("The agent is not waiting for that answer.").into()),
    }
}

fn view(core: &Core, db: &Connection, thread: ThreadRecord, busy: &HashSet<ThreadId>) -> Result<Thread> {
    let activity = match busy.contains(&thread.id) {
        false => Activity::Idle,
        true if entries::waits_for_person(db, &thread.id)? => Activity::Waiting,
        true => Activity::Working,
    };
    let is_worktree = thread.checkout.is_none();
    let has_folder = !is_worktree || thread.workspace_id.is_some();
    let project = projects::get(db, &thread.project_id)?;
    let Choices { agent, model, model_options, permissions } = thread.choices;
    Ok(Thread {
        folder: workspace::folder(core, thread.workspace_id.as_ref(), &project).filter(|_| has_folder),
        id: thread.id,
        project_id: thread.project_id,
        title: thread.title,
        automation_id: thread.automation_id,
        agent,
        model,
        model_options,
        permissions,
        is_worktree,
        activity,
        awaits_answer: thread.question.is_some(),
        updated_at: thread.updated_at,
    })
}
