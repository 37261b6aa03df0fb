//! The `automations.*` calls.

use std::sync::Arc;

use jiff::Timestamp;
use rota_api::{
    Automation, CreateAutomation, Definition, DeleteAutomation, GetAutomation, ListAutomations,
    PauseAutomation, ProjectId, RestartAutomation, ResumeAutomation, UpdateAutomation,
};

use crate::automation::lifecycle;
use crate::automation::view::view;
use crate::engine::Core;
use crate::error::Result;
use crate::store::automations::{self, AutomationRecord};
use crate::store::{Tx, projects, runs, settings};
use crate::{agents, clock, queue};

pub async fn list(core: &Arc<Core>, _: ListAutomations) -> Result<Vec<Automation>> {
    let now = clock::now();
    core.store.read(|db| automations::list(db)?.into_iter().map(|record| view(db, record, now)).collect())
}

pub async fn get(core: &Arc<Core>, request: GetAutomation) -> Result<Automation> {
    core.store.read(|db| view(db, automations::find(db, &request.automation)?, clock::now()))
}

pub async fn create(core: &Arc<Core>, request: CreateAutomation) -> Result<Automation> {
    let definition = accept(core, &request.project, request.definition).await?;
    change(core, |tx, now| {
        lifecycle::create(tx, AutomationRecord::new(request.project, definition, now), now)
    })
}

pub async fn update(core: &Arc<Core>, request: UpdateAutomation) -> Result<Automation> {
    let AutomationRecord { id, project_id, .. } =
        core.store.read(|db| automations::find_live(db, &request.automation))?;
    let definition = accept(core, &project_id, request.definition).await?;
    change(core, |tx, now| lifecycle::update(tx, automations::find_live(tx, &id.0)?, definition, now))
}

pub async fn pause(core: &Arc<Core>, request: PauseAutomation) -> Result<Automation> {
    change(core, |tx, now| {
        let mut automation = automations::find_live(tx, &request.automation)?;
        lifecycle::pause(tx, &mut automation, lifecycle::paused_by_user(), now)?;
        Ok(automation)
    })
}

pub async fn resume(core: &Arc<Core>, request: ResumeAutomation) -> Result<Automation> {
    change(core, |tx, now| lifecycle::resume(tx, automations::find_live(tx, &request.automation)?, now))
}

pub async fn restart(core: &Arc<Core>, request: RestartAutomation) -> Result<Automation> {
    change(core, |tx, now| lifecycle::restart(tx, automations::find_live(tx, &request.automation)?, now))
}

pub async fn delete(core: &Arc<Core>, request: DeleteAutomation) -> Result<Automation> {
    let deleted =
        change(core, |tx, now| lifecycle::delete(tx, automations::find_live(tx, &request.automation)?, now))?;
    let unfinished = core.store.read(|db| runs::unfinished(db, &deleted.id))?;
    // Together, so that a queued run cannot take the place of one that is cancelled before it.
    futures::future::try_join_all(unfinished.iter().map(|run| queue::cancel(core, &run.id))).await?;
    get(core, GetAutomation { automation: deleted.id.0 }).await
}

/// Makes a change that may move the next due time, or skip a queued run.
fn change(
    core: &Arc<Core>,
    change: impl FnOnce(&Tx<'_>, Timestamp) -> Result<AutomationRecord>,
) -> Result<Automation> {
    let automation = core.store.write(|tx| {
        let now = clock::now();
        view(tx, change(tx, now)?, now)
    })?;
    core.rescheduled.notify_one();
    queue::advance(core);
    Ok(automation)
}

/// Tidies a definition and settles its agent, so that installing another one later changes nothing.
pub async fn accept(core: &Core, project: &ProjectId, definition: Definition) -> Result<Definition> {
    let mut definition = definition.tidy();
    definition.validate()?;
    let has_default =
        |db: &_| Ok(projects::get(db, project)?.defaults.agent.or(settings::get(db)?.defaults.agent));
    if let Some(name) = &definition.agent {
        definition.agent = Some(agents::resolve(core, name)?);
    } else if definition.task.needs_agent() && core.store.read(has_default)?.is_none() {
        let installed = agents::list(core).await?.into_iter().find(|agent| agent.program.is_some());
        definition.agent = installed.map(|agent| agent.id);
    }
    Ok(definition)
}
