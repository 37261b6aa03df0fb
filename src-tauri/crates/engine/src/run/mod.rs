//! Takes one admitted run to its end: `attempt` does the work, `outcome` judges it and `settle` records it.

mod attempt;
pub mod outcome;
mod prompt;
pub mod settle;
pub mod surroundings;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use rota_api::{Reason, ReasonCode, RunId, RunStatus};

use self::outcome::Outcome;
use crate::clock;
use crate::control::Control;
use crate::engine::Core;

const LONGEST_RETRY: Duration = Duration::from_secs(60);

pub async fn execute(core: &Arc<Core>, id: &RunId, control: &Control) {
    let attempt = AssertUnwindSafe(attempt::attempt(core, id, control)).catch_unwind();
    let outcome = attempt.await.unwrap_or_else(|_| {
        let reason = Reason::new(ReasonCode::Internal, "A fault in Rota ended this run.");
        Outcome::new(RunStatus::Failed, reason.hint("The log in Rota's data folder has the details."))
    });
    let ended_at = clock::now();
    // A full disk must not leave the run "running" for ever, nor lose its outcome.
    let mut wait = Duration::from_millis(250);
    while let Err(error) = core.store.write(|tx| settle::settle(tx, id, &outcome, ended_at)) {
        tracing::error!(run = %id, %error, "the outcome could not be recorded");
        if core.quitting.run_until_cancelled(tokio::time::sleep(wait)).await.is_none() {
            return;
        }
        wait = LONGEST_RETRY.min(wait * 2);
    }
    tracing::info!(run = %id, status = ?outcome.status, "run ended");
}
