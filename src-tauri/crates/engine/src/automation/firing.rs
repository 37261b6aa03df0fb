//! Turns a firing, by the schedule, by hand or by an agent, into a run in the queue.

use jiff::Timestamp;
use rota_api::{ApiError, Definition, Mode, Reason, ReasonCode, RunId, RunStatus, Trigger};
use rota_schedule::Slots;
use rusqlite::Connection;

use super::{continuation, proposal};
use crate::error::Result;
use crate::store::automations::AutomationRecord;
use crate::store::projects::ProjectRecord;
use crate::store::runs::{self, RunRecord};
use crate::store::{Tx, new_id, projects, settings};

const MOST_CONTEXT_BYTES: usize = 100_000;
/// Ends a loop of automations that start each other.
const DEEPEST_CHAIN: u32 = 5;

/// Queues a run for the slots, or adds them to the one that already waits.
pub fn fire(tx: &Tx<'_>, automation: &AutomationRecord, slots: Slots, now: Timestamp) -> Result<()> {
    let fresh = new_run(tx, automation, Trigger::Schedule, now)?;
    let mut unfinished = runs::unfinished(tx, &automation.id)?.into_iter();
    let waiting = unfinished.find(|run| run.status == RunStatus::Queued && run.trigger == Trigger::Schedule);
    let Some(waiting) = waiting else { return runs::save(tx, &RunRecord { slots: Some(slots), ..fresh }) };

    // A run's slots are one range, so it cannot keep those that a skipped range has cut off.
    let cut_off = runs::has_later_slot(tx, &waiting)?;
    let earlier = waiting.slots;
    let slots = Some(match earlier.filter(|_| !cut_off) {
        Some(earlier) => Slots { first: earlier.first, last: slots.last, count: earlier.count + slots.count },
        None => slots,
    });
    let run = if waiting.is_preparing() {
        RunRecord { slots, ..waiting }
    } else {
        // It now stands for a slot after any edit, so it takes the edit too.
        RunRecord { slots, id: waiting.id, reason: waiting.reason, created_at: waiting.created_at, ..fresh }
    };
    runs::save(tx, &run)?;
    earlier.filter(|_| cut_off).map_or(Ok(()), |earlier| {
        let reason = Reason::new(ReasonCode::Missed, "It had not started when later slots were missed.");
        skip(tx, automation, earlier, reason, now)
    })
}

/// Records slots that will not run.
pub fn skip(
    tx: &Tx<'_>,
    automation: &AutomationRecord,
    slots: Slots,
    reason: Reason,
    now: Timestamp,
) -> Result<()> {
    let mut run = new_run(tx, automation, Trigger::Schedule, now)?;
    (run.status, run.reason, run.slots, run.finished_at) =
        (RunStatus::Skipped, Some(reason), Some(slots), Some(now));
    runs::save(tx, &run)
}

/// Run now.
pub fn start_by_hand(
    tx: &Tx<'_>,
    automation: &AutomationRecord,
    context: Option<String>,
    now: Timestamp,
) -> Result<RunRecord> {
    if context.as_ref().is_some_and(|context| context.len() > MOST_CONTEXT_BYTES) {
        let message = format!("The context is longer than {MOST_CONTEXT_BYTES} bytes.");
        return Err(ApiError::invalid(message)
            .hint("Put it in a file, and name the file.")
            .field("context")
            .into());
    }
    let context = context.filter(|context| !context.trim().is_empty());
    let run = RunRecord { context, ..unscheduled_run(tx, automation, Trigger::Manual, now)? };
    runs::save(tx, &run)?;
    Ok(run)
}

/// For an agent, whose own run is `parent`.
pub fn start_by_agent(
    tx: &Tx<'_>,
    automation: &AutomationRecord,
    parent: Option<&RunRecord>,
    now: Timestamp,
) -> Result<RunRecord> {
    let depth = parent.map_or(0, |parent| parent.depth + 1);
    if !automation.is_active() || automation.has_used_its_runs() {
        let message =
            format!("“{}” is not active, so only the user can start it.", automation.definition.name);
        return Err(ApiError::conflict(message).into());
    }
    if depth > DEEPEST_CHAIN {
        return Err(ApiError::conflict(format!(
            "A chain of runs that start runs ends after {DEEPEST_CHAIN}."
        ))
        .into());
    }
    let run = RunRecord { depth, ..unscheduled_run(tx, automation, Trigger::Agent, now)? };
    runs::save(tx, &run)?;
    Ok(run)
}

fn unscheduled_run(
    tx: &Tx<'_>,
    automation: &AutomationRecord,
    trigger: Trigger,
    now: Timestamp,
) -> Result<RunRecord> {
    proposal::check_accepted(automation)?;
    continuation::check(tx, automation)?;
    // A scheduled run that only waits is no obstacle: with no host, it may wait for ever.
    let mut unfinished = runs::unfinished(tx, &automation.id)?.into_iter();
    let busy = unfinished.find(|run| {
        run.status != RunStatus::Queued || run.is_preparing() || run.trigger != Trigger::Schedule
    });
    if let Some(run) = busy {
        let message = format!("“{}” is already running, as run {}.", automation.definition.name, run.id);
        return Err(ApiError::conflict(message).hint("Wait for that run to end, or cancel it.").into());
    }
    new_run(tx, automation, trigger, now)
}

fn new_run(
    db: &Connection,
    automation: &AutomationRecord,
    trigger: Trigger,
    now: Timestamp,
) -> Result<RunRecord> {
    let project = projects::get(db, &automation.project_id)?;
    let definition = with_defaults(db, &project, continuation::inherit(db, automation)?)?;
    Ok(RunRecord {
        id: RunId(new_id()),
        automation_id: automation.id.clone(),
        project_id: automation.project_id.clone(),
        thread_id: None,
        trigger,
        depth: 0,
        status: RunStatus::Queued,
        reason: None,
        epoch: automation.epoch,
        slots: None,
        created_at: now,
        started_at: None,
        finished_at: None,
        context: None,
        model: definition.model.clone().filter(|_| definition.task.needs_agent()),
        checkout: project.checkout(definition.environment),
        workspace_id: None,
        from_commit: None,
        to_commit: None,
        files: Vec::new(),
        memory_version: None,
        reported: None,
        title: None,
        summary: None,
        cost_usd: None,
        tokens: None,
        definition,
    })
}

/// Fills in what the definition leaves to its project, and the project to Settings.
pub fn with_defaults(
    db: &Connection,
    project: &ProjectRecord,
    mut definition: Definition,
) -> Result<Definition> {
    let layers = [project.defaults.clone(), settings::get(db)?.defaults];
    if definition.uses_agent() {
        let default_agent = layers.iter().find_map(|layer| layer.agent.clone());
        let agent = definition.agent.or(default_agent).unwrap_or_else(|| rota_agent::catalog()[0].id.into());
        let mut for_this_agent = layers.iter().filter(|layer| layer.agent.as_ref() == Some(&agent));
        definition.model = definition.model.or_else(|| for_this_agent.find_map(|layer| layer.model.clone()));
        definition.agent = Some(agent);
    }
    // These defaults furnish a fresh worktree; the user's own checkout has all that already.
    if definition.mode != Mode::Heartbeat && project.checkout(definition.environment).is_none() {
        definition.setup = definition.setup.or_else(|| layers.iter().find_map(|layer| layer.setup.clone()));
        definition.copy = definition.copy.or_else(|| layers.iter().find_map(|layer| layer.copy.clone()));
    }
    Ok(definition)
}
