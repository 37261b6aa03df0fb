//! Puts in order what an engine that did not end properly left behind.

use std::sync::Arc;

use jiff::Timestamp;
use rota_api::{Reason, ReasonCode, RunStatus};

use crate::engine::Core;
use crate::error::Result;
use crate::run::outcome::Outcome;
use crate::run::settle::settle;
use crate::store::{Tx, runs, workspaces};
use crate::{clock, thread, turn, workspace};

pub fn start(core: &Arc<Core>) -> Result<()> {
    turn::clear_scratch(core);
    let abandoned = core.store.write(|tx| {
        mark_orphans(tx, clock::now())?;
        thread::chat::mark_orphans(tx, clock::now())?;
        workspaces::in_use(tx)
    })?;
    for record in abandoned {
        core.work.spawn(core.salvage.track_future(workspace::salvage(core.clone(), record)));
    }
    Ok(())
}

/// A run caught in mid-turn is never repeated, as its effects may have happened. One that had not started waits again.
pub fn mark_orphans(tx: &Tx<'_>, now: Timestamp) -> Result<()> {
    let reason = Reason::new(ReasonCode::Crash, "Rota ended unexpectedly while this run was working.")
        .hint("Some of its work may have been done. Look at what it changed before you run it again.");
    let outcome = Outcome::new(RunStatus::Interrupted, reason);
    for status in [RunStatus::Running, RunStatus::Waiting, RunStatus::Queued] {
        for run in runs::with_status(tx, status)? {
            if status != RunStatus::Queued || run.is_preparing() {
                settle(tx, &run.id, &outcome, now)?;
            }
        }
    }
    Ok(())
}
