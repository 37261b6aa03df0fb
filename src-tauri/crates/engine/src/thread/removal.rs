//! Deletes a thread. Its runs and its edits stay, and the automations that continue it pause.

use std::sync::Arc;

use rota_api::{StopCode, StopReason, ThreadId};

use crate::automation::lifecycle;
use crate::engine::Core;
use crate::error::Result;
use crate::store::threads::{self, ThreadRecord};
use crate::store::workspaces::{self, WorkspaceRecord};
use crate::store::{Tx, automations, entries};
use crate::{clock, queue, workspace};

pub async fn delete(core: &Arc<Core>, id: &ThreadId) -> Result<()> {
    core.salvage.wait().await;
    let worktree = core.queue.while_idle(id, || core.store.write(|tx| erase(tx, id)))?;
    queue::advance(core);
    if let Some(record) = worktree {
        // It goes on if the client that asked for it goes away.
        let _ = core.work.spawn(workspace::salvage(core.clone(), record)).await;
    }
    Ok(())
}

/// Gives the thread's worktree, marked so that it is found again if Rota ends before it is removed.
fn erase(tx: &Tx<'_>, id: &ThreadId) -> Result<Option<WorkspaceRecord>> {
    let thread = threads::get(tx, id)?;
    for mut automation in automations::list(tx)?.into_iter().filter(|it| it.thread().as_ref() == Some(id)) {
        // This reason replaces an earlier one, since Resume alone will not mend it.
        (automation.own_thread, automation.stop_reason) = (None, None);
        let message = format!("Stopped because its thread, “{}”, was deleted", thread.title);
        lifecycle::pause(tx, &mut automation, StopReason { code: StopCode::Blocked, message }, clock::now())?;
    }
    entries::erase_chat(tx, id)?;
    let worktree = thread.workspace_id.as_ref().map(|id| workspaces::get(tx, id)).transpose()?;
    let worktree = worktree.map(|record| WorkspaceRecord { in_use: true, ..record });
    worktree.iter().try_for_each(|record| workspaces::save(tx, record))?;
    let (title, question) = (String::new(), None);
    threads::save(tx, &ThreadRecord { deleted: true, listed: false, title, question, ..thread })?;
    Ok(worktree)
}
