//! One pass over the queue.

use std::sync::Arc;
use std::time::Duration;

use rota_api::{ReasonCode, RunId, RunStatus, ThreadId};
use tokio::time::Instant;

use super::State;
use super::admit::{self, Claim};
use crate::control::Interruption;
use crate::engine::{Core, Role};
use crate::error::Result;
use crate::store::{Tx, runs, settings, verdicts};
use crate::{clock, condition, run, thread};

/// Starts what may start, and records why the rest waits. Call it after anything that could matter.
pub fn advance(core: &Arc<Core>) {
    let mut state = core.queue.state();
    if core.quitting.is_cancelled() {
        return;
    }
    let pass = match core.store.write(|tx| decide(tx, &state, core.role)) {
        Ok(pass) => pass,
        Err(error) => return tracing::error!(%error, "the queue could not advance"),
    };
    for (run, thread, claim) in pass.admitted {
        state.occupy(core, thread.clone(), Some(run.clone()), claim, |core, control| async move {
            run::execute(&core, &run, &thread, &control).await;
        });
    }
    for run in pass.to_judge {
        if state.judging.insert(run.clone()) {
            core.work.spawn(judge(core.clone(), run));
        }
    }
    if let Some(at) = pass.look_again.filter(|at| state.presence.set_alarm(*at)) {
        let core = core.clone();
        tokio::spawn(async move {
            tokio::time::sleep_until(at).await;
            advance(&core);
        });
    }
}

#[derive(Default)]
struct Pass {
    admitted: Vec<(RunId, ThreadId, Claim)>,
    to_judge: Vec<RunId>,
    /// When a person will have been quiet for long enough.
    look_again: Option<Instant>,
}

fn decide(tx: &Tx<'_>, state: &State, role: Role) -> Result<Pass> {
    // A pause may have skipped a run while its workspace was being prepared.
    for occupant in state.in_progress.values() {
        if let Some(run) = &occupant.run
            && runs::get(tx, run)?.status == RunStatus::Skipped
        {
            occupant.control.interrupt(Interruption::Cancelled);
        }
    }
    let (settings, pending) = (settings::get(tx)?, verdicts::pending(tx)?);
    let quiet = Duration::from_secs_f64(settings.quiet_seconds);
    let mut pass = Pass::default();
    for (automation, verdict) in &pending {
        if role == Role::Host || state.requested.values().any(|requested| requested == automation) {
            pass.to_judge.push(verdict.run_id.clone());
        }
    }
    for run in runs::queued(tx)? {
        let is_ours = role == Role::Host || state.requested.contains_key(&run.id);
        if !is_ours || state.of_run(&run.id).is_some() {
            continue;
        }
        let claim = Claim::from(&run);
        let claims = state.claims().chain(pass.admitted.iter().map(|(_, _, claim)| claim));
        let unjudged = pending.iter().any(|(automation, _)| *automation == run.automation_id);
        let quiet_at = run.thread.as_ref().and_then(|thread| state.presence.quiet_at(thread, quiet));
        let obstacle = admit::obstacle(&claim, claims, &settings)
            .or(unjudged.then_some(ReasonCode::Verdict))
            .or(quiet_at.map(|_| ReasonCode::Thread));
        pass.look_again = pass.look_again.into_iter().chain(quiet_at).min();

        let code = obstacle.unwrap_or(ReasonCode::Preparing);
        if run.waits_for != Some(code) {
            runs::update(tx, &run.id, |run| run.reason = Some(admit::explain(code)))?;
        }
        if obstacle.is_none()
            && let Some(thread) = thread::for_run::assign(tx, &run, clock::now())?
        {
            pass.admitted.push((run.id, thread.clone(), Claim { thread: Some(thread), ..claim }));
        }
    }
    Ok(pass)
}

async fn judge(core: Arc<Core>, run: RunId) {
    condition::judge::judge_pending(&core, &run).await;
    core.queue.state().judging.remove(&run);
    advance(&core);
}
