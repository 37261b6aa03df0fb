//! Starts queued runs as places come free, and knows which are in progress.

mod admit;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rota_api::{Reason, ReasonCode, RunId, RunStatus};

use crate::control::{Control, Interruption};
use crate::engine::{Core, Role};
use crate::error::Result;
use crate::run::outcome::Outcome;
use crate::run::settle::settle;
use crate::store::runs::{self, Queued};
use crate::store::settings;
use crate::{clock, run};

#[derive(Default)]
pub struct Queue(Mutex<State>);

#[derive(Default)]
struct State {
    in_progress: HashMap<RunId, (Queued, Arc<Control>)>,
    /// The only runs that an engine opened by a command may start.
    requested: HashSet<RunId>,
}

impl Queue {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn control(&self, run: &RunId) -> Option<Arc<Control>> {
        self.state().in_progress.get(run).map(|(_, control)| control.clone())
    }
}

/// Starts a run that a person has just asked for, as soon as it may.
pub fn request(core: &Arc<Core>, run: &RunId) {
    if core.role == Role::Command {
        core.queue.state().requested.insert(run.clone());
    }
    advance(core);
}

/// Starts what may start, and records why the rest waits. Call it after anything that could matter.
pub fn advance(core: &Arc<Core>) {
    if let Err(error) = try_advance(core) {
        tracing::error!(%error, "the queue could not advance");
    }
}

fn try_advance(core: &Arc<Core>) -> Result<()> {
    let mut state = core.queue.state();
    if core.quitting.is_cancelled() {
        return Ok(());
    }
    let admitted = core.store.write(|tx| {
        // A pause may have skipped a run while its workspace was being prepared.
        for (id, (_, control)) in &state.in_progress {
            if runs::get(tx, id)?.status == RunStatus::Skipped {
                control.interrupt(Interruption::Cancelled);
            }
        }
        let settings = settings::get(tx)?;
        let mut admitted = Vec::new();
        for run in runs::queued(tx)? {
            let is_ours = core.role == Role::Host || state.requested.contains(&run.id);
            if !is_ours || state.in_progress.contains_key(&run.id) {
                continue;
            }
            let in_progress = state.in_progress.values().map(|(run, _)| run).chain(&admitted);
            let obstacle = admit::obstacle(&run, in_progress, &settings);
            let code = obstacle.unwrap_or(ReasonCode::Preparing);
            if run.waits_for != Some(code) {
                runs::update(tx, &run.id, |run| run.reason = Some(admit::explain(code)))?;
            }
            if obstacle.is_none() {
                admitted.push(run);
            }
        }
        Ok(admitted)
    })?;
    for run in admitted {
        let (id, control) = (run.id.clone(), Control::new());
        state.in_progress.insert(id.clone(), (run, control.clone()));
        core.work.spawn(carry_out(core.clone(), id, control));
    }
    Ok(())
}

async fn carry_out(core: Arc<Core>, id: RunId, control: Arc<Control>) {
    run::execute(&core, &id, &control).await;
    core.queue.state().in_progress.remove(&id);
    control.mark_ended();
    advance(&core);
}

/// Returns once the run has ended and its processes are gone.
pub async fn cancel(core: &Arc<Core>, id: &RunId) -> Result<()> {
    let control = {
        // Held across the write, so that the run cannot be admitted in between.
        let state = core.queue.state();
        let Some((_, control)) = state.in_progress.get(id) else {
            let reason = Reason::new(ReasonCode::User, "Cancelled before it started.");
            return core
                .store
                .write(|tx| settle(tx, id, &Outcome::new(RunStatus::Cancelled, reason), clock::now()));
        };
        control.clone()
    };
    control.interrupt(Interruption::Cancelled);
    control.ended().await;
    Ok(())
}

pub fn interrupt_all(core: &Core) {
    for (_, control) in core.queue.state().in_progress.values() {
        control.interrupt(Interruption::Quit);
    }
}
