//! A run's work: prepare the workspace, take the turn, and snapshot what it left.

use std::sync::Arc;

use rota_api::{Choices, EntryBody, OutputSource, RunId, RunStatus, Task, ThreadId, Verdict};

use super::outcome::Outcome;
use super::surroundings::Surroundings;
use super::{prompt, settle};
use crate::control::{Control, Interruption};
use crate::engine::Core;
use crate::error::Result;
use crate::store::entries::Owner;
use crate::store::runs::{self, RunRecord};
use crate::store::threads::{self, ThreadRecord};
use crate::thread::conversation::{Conversation, Opening};
use crate::turn::{Ending, Report, Turn};
use crate::workspace::{Author, Edits, Keep, Workspace};
use crate::{clock, condition, memory};

/// How a run ended, and what its `stop-check` made of it.
pub type Ended = (Outcome, Option<Verdict>);

pub async fn attempt(core: &Arc<Core>, id: &RunId, thread: &ThreadId, control: &Control) -> Ended {
    let ended = async {
        let mut turn =
            Turn::new(core, control, Owner { run: Some(id.clone()), thread: Some(thread.clone()) })?;
        let (run, thread) = core.store.read(|db| Ok((runs::get(db, id)?, threads::get(db, thread)?)))?;
        let surroundings = Surroundings::new(core, &run).await?;
        let ended = in_workspace(&mut turn, &run, &thread, &surroundings).await;
        memory::save_after(core, &run, &mut turn.transcript).await;
        turn.transcript.flush();
        ended
    };
    ended.await.unwrap_or_else(|ending: Ending| (Outcome::of(&ending.into(), false), None))
}

async fn in_workspace(
    turn: &mut Turn<'_>,
    run: &RunRecord,
    thread: &ThreadRecord,
    surroundings: &Surroundings,
) -> Result<Ended, Ending> {
    let core = turn.core;
    let mut workspace = Workspace::of(core, thread, Author::run(run)).await?;
    let report = match work(turn, run, thread, &mut workspace, surroundings).await {
        Ok(report) => report,
        Err(ending) => {
            workspace.abandon(turn).await;
            return Err(ending);
        }
    };
    let edits = workspace.snapshot().await;
    let run = record(core, &run.id, &report, edits.as_ref().ok())?;
    let edits = match edits {
        Ok(edits) => edits,
        Err(error) => {
            let unsaved = || Outcome::of(&Ending::from(error).into(), false);
            return Ok((Outcome::of(&report, true).unless_success(unsaved), None));
        }
    };
    let outcome = Outcome::of(&report, !edits.files.is_empty());
    let mut check = None;
    if outcome.status == RunStatus::Succeeded {
        check =
            condition::scripts::stop_check(turn, &run, &mut workspace, &surroundings.environment(&run)).await;
    }
    let keep = match report.ending {
        _ if thread.lasting => Keep::Yes,
        Ending::Interrupted(Interruption::Quit) => Keep::IfChanged,
        _ => Keep::No,
    };
    workspace.close(core, &edits, keep, &mut turn.transcript).await;
    Ok((outcome, check))
}

fn record(core: &Core, id: &RunId, report: &Report, edits: Option<&Edits>) -> Result<RunRecord> {
    core.store.write(|tx| {
        runs::update(tx, id, |run| {
            (run.summary, run.cost_usd, run.tokens) =
                (report.summary.clone(), report.cost_usd, report.tokens);
            if let Some(statement) = report.statement.clone() {
                (run.reported, run.title) = (Some(statement.status), Some(statement.title));
                run.summary = statement.summary.or(run.summary.take());
            }
            edits.iter().for_each(|edits| edits.record_in(run));
        })
    })
}

/// An error means that the agent or script never started.
async fn work(
    turn: &mut Turn<'_>,
    run: &RunRecord,
    thread: &ThreadRecord,
    workspace: &mut Workspace,
    surroundings: &Surroundings,
) -> Result<Report, Ending> {
    let (definition, control) = (&run.definition, turn.control);
    let environment = surroundings.environment(run);
    workspace.prepare(turn, &environment).await?;
    let folder = workspace.working_folder()?;
    if let Some(script) = &definition.run_if {
        condition::scripts::run_if(turn, script, &folder, &environment).await?;
    }
    control.unless_interrupted(workspace.mark_start(turn)).await??;
    let asked = |text, header| EntryBody::Prompt { text, automation: Some(definition.name.clone()), header };
    match &definition.task {
        Task::Script(script) => {
            let run = begin(turn, &run.id, thread, workspace, None)?;
            // Among other turns, bare output would not say whose it is.
            if thread.lasting {
                turn.transcript.add(asked(script.clone(), None));
            }
            let environment = surroundings.environment(&run);
            Ok(turn.script(OutputSource::Script, script, &folder, &environment, definition.timeout()).await)
        }
        Task::Prompt(_) => {
            let choices = Choices::from(definition);
            let opening = Opening { thread, run: Some(run), asked_at: None, choices, folder, environment };
            let conversation = Conversation::open(turn, opening).await?;
            let run = begin(turn, &run.id, thread, workspace, conversation.model())?;
            let facts = prompt::Facts {
                number: turn.core.store.read(|db| runs::count_started(db, &run.automation_id))?,
                last: turn.core.store.read(|db| runs::last_ended(db, &run.automation_id, 1))?.pop(),
                memory: surroundings.memory.as_deref(),
                can_report: conversation.has_tools(),
            };
            let (header, task) = (prompt::header(&run, &facts), prompt::task(&run));
            let text = format!("{header}\n\n{task}");
            Ok(conversation.say(turn, &text, Some(asked(task, Some(header))), definition.timeout()).await)
        }
    }
}

/// The point of no return: from here on the run has started, and is never tried again.
fn begin(
    turn: &Turn<'_>,
    id: &RunId,
    thread: &ThreadRecord,
    workspace: &Workspace,
    model: Option<String>,
) -> Result<RunRecord, Ending> {
    turn.control.check()?;
    let begun = turn.core.store.write(|tx| {
        let Some(mut run) = settle::start(tx, id, clock::now())? else { return Ok(None) };
        let record = workspace.record_start(tx, &thread.id)?;
        (run.workspace_id, run.from_commit, run.model) = (Some(record.id), record.head, model.or(run.model));
        runs::save(tx, &run)?;
        Ok(Some(run))
    })?;
    // A pause has skipped it meanwhile, so this ending is never recorded.
    begun.ok_or(Ending::Interrupted(Interruption::Cancelled))
}
