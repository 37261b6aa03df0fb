//! A run's work: prepare the workspace, take the turn, and snapshot what it left.

use std::sync::Arc;

use rota_agent::{Access, Environment, SessionRequest};
use rota_api::{EntryBody, OutputSource, Permissions, RunId, Task};

use super::outcome::Outcome;
use super::surroundings::Surroundings;
use super::{prompt, settle};
use crate::clock;
use crate::control::{Control, Interruption};
use crate::engine::Core;
use crate::store::entries::Owner;
use crate::store::runs::{self, RunRecord};
use crate::store::{projects, workspaces};
use crate::turn::{Ending, Report, Turn};
use crate::workspace::{Keep, Plan, Workspace};

pub async fn attempt(core: &Arc<Core>, id: &RunId, control: &Control) -> Outcome {
    match Turn::new(core, control, Owner { run: Some(id.clone()), thread: None }) {
        Ok(mut turn) => {
            let outcome = in_workspace(&mut turn, id).await;
            turn.transcript.flush();
            outcome.unwrap_or_else(|ending| Outcome::of(&ending.into(), false))
        }
        Err(error) => Outcome::of(&Ending::from(error).into(), false),
    }
}

async fn in_workspace(turn: &mut Turn<'_>, id: &RunId) -> Result<Outcome, Ending> {
    let core = turn.core;
    let run = core.store.read(|db| runs::get(db, id))?;
    let project = core.store.read(|db| projects::get(db, &run.project_id))?;
    let surroundings = Surroundings::new(core, &run).await?;
    let mut workspace = Workspace::new(core, &project, Plan::for_run(&run)).await?;
    let report = match work(turn, &run, &mut workspace, &surroundings).await {
        Ok(report) => report,
        Err(ending) => {
            workspace.abandon(core).await;
            return Err(ending);
        }
    };
    let keep = if matches!(report.ending, Ending::Interrupted(Interruption::Quit)) {
        Keep::IfChanged
    } else {
        Keep::No
    };
    let edits = workspace.finish(core, keep, &mut turn.transcript).await;
    core.store.write(|tx| {
        runs::update(tx, id, |run| {
            (run.summary, run.cost_usd, run.tokens) =
                (report.summary.clone(), report.cost_usd, report.tokens);
            edits.iter().for_each(|edits| edits.record_in(run));
        })
    })?;
    Ok(match edits {
        Ok(edits) => Outcome::of(&report, !edits.files.is_empty()),
        Err(error) => {
            Outcome::of(&report, true).unless_success(|| Outcome::of(&Ending::from(error).into(), false))
        }
    })
}

/// An error means that the agent or script never started.
async fn work(
    turn: &mut Turn<'_>,
    run: &RunRecord,
    workspace: &mut Workspace,
    surroundings: &Surroundings,
) -> Result<Report, Ending> {
    let definition = &run.definition;
    let environment = surroundings.environment(run);
    workspace.prepare(turn, &environment).await?;
    let folder = workspace.working_folder()?;
    match &definition.task {
        Task::Script(script) => {
            let run = begin(turn, &run.id, workspace, None)?;
            let environment = surroundings.environment(&run);
            Ok(turn.script(OutputSource::Script, script, &folder, &environment, definition.timeout()).await)
        }
        Task::Prompt(_) => {
            let agent = definition.agent.as_deref().unwrap_or_default();
            let mut session = turn.open(agent, session_request(run, folder, environment)).await?;
            let text = prompt::compose(&begin(turn, &run.id, workspace, session.offer().model.clone())?);
            turn.transcript
                .add(EntryBody::Prompt { text: text.clone(), automation: Some(definition.name.clone()) });
            let report = turn.converse(&mut session, &text, definition.timeout()).await;
            session.close().await;
            Ok(report)
        }
    }
}

fn session_request(run: &RunRecord, folder: std::path::PathBuf, environment: Environment) -> SessionRequest {
    let access = match run.definition.permissions {
        Permissions::Ask => Access::Ask,
        Permissions::Full => Access::Full,
    };
    SessionRequest {
        model: run.definition.model.clone(),
        options: run.definition.model_options.clone(),
        ..SessionRequest::new(folder, environment, access)
    }
}

/// The point of no return: from here on the run has started, and is never tried again.
fn begin(
    turn: &Turn<'_>,
    id: &RunId,
    workspace: &Workspace,
    model: Option<String>,
) -> Result<RunRecord, Ending> {
    turn.control.check()?;
    let begun = turn.core.store.write(|tx| {
        let Some(mut run) = settle::start(tx, id, clock::now())? else { return Ok(None) };
        let record = workspace.at_start();
        workspaces::save(tx, &record)?;
        (run.workspace_id, run.from_commit, run.model) = (Some(record.id), record.head, model.or(run.model));
        runs::save(tx, &run)?;
        Ok(Some(run))
    })?;
    // A pause has skipped it meanwhile, so this ending is never recorded.
    begun.ok_or(Ending::Interrupted(Interruption::Cancelled))
}
