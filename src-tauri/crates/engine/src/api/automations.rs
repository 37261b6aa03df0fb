//! The `automations.*` calls.

use std::sync::Arc;

use rota_api::{
    Automation, CreateAutomation, DeleteAutomation, GetAutomation, ListAutomations, PauseAutomation,
    RestartAutomation, ResumeAutomation, UpdateAutomation,
};

use crate::automation::intake::{self, accept, commit};
use crate::automation::view::view;
use crate::automation::{lifecycle, proposal};
use crate::credentials::picking::pick_mentioned;
use crate::engine::Core;
use crate::error::Result;
use crate::store::automations::{self, AutomationRecord};
use crate::{clock, composer};

pub async fn list(core: &Arc<Core>, _: ListAutomations) -> Result<Vec<Automation>> {
    let now = clock::now();
    core.store.read(|db| automations::list(db)?.into_iter().map(|record| view(db, record, now)).collect())
}

pub async fn get(core: &Arc<Core>, request: GetAutomation) -> Result<Automation> {
    core.store.read(|db| view(db, automations::find(db, &request.automation)?, clock::now()))
}

pub async fn create(core: &Arc<Core>, request: CreateAutomation) -> Result<Automation> {
    let definition = accept(core, &request.project, request.definition).await?;
    commit(core, |tx, now| {
        let definition = pick_mentioned(tx, definition, None)?;
        let automation = lifecycle::create(tx, AutomationRecord::new(request.project, definition, now), now)?;
        request.draft.map(|draft| composer::mark_saved(tx, draft, &automation)).transpose()?;
        Ok(automation)
    })
}

pub async fn update(core: &Arc<Core>, request: UpdateAutomation) -> Result<Automation> {
    let AutomationRecord { id, project_id, .. } =
        core.store.read(|db| automations::find_live(db, &request.automation))?;
    let definition = accept(core, &project_id, request.definition).await?;
    commit(core, |tx, now| {
        let automation = automations::find_live(tx, &id.0)?;
        let definition = pick_mentioned(tx, definition, Some(&automation.definition.task))?;
        lifecycle::update(tx, automation, definition, now)
    })
}

pub async fn pause(core: &Arc<Core>, request: PauseAutomation) -> Result<Automation> {
    commit(core, |tx, now| {
        let mut automation = automations::find_live(tx, &request.automation)?;
        proposal::check_accepted(&automation)?;
        lifecycle::pause(tx, &mut automation, lifecycle::paused_by_user(), now)?;
        Ok(automation)
    })
}

pub async fn resume(core: &Arc<Core>, request: ResumeAutomation) -> Result<Automation> {
    commit(core, |tx, now| lifecycle::resume(tx, automations::find_live(tx, &request.automation)?, now))
}

pub async fn restart(core: &Arc<Core>, request: RestartAutomation) -> Result<Automation> {
    commit(core, |tx, now| lifecycle::restart(tx, automations::find_live(tx, &request.automation)?, now))
}

pub async fn delete(core: &Arc<Core>, request: DeleteAutomation) -> Result<Automation> {
    intake::delete(core, &request.automation).await
}
