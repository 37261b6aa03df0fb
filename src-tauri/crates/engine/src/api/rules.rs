//! The `rules.*` calls.

use std::sync::Arc;

use rota_api::{AddRule, ListRules, RemoveRule, SavedRule};

use crate::engine::Core;
use crate::error::Result;
use crate::{permission, store};

pub async fn list(core: &Arc<Core>, _: ListRules) -> Result<Vec<SavedRule>> {
    core.store.read(store::rules::list)
}

pub async fn add(core: &Arc<Core>, request: AddRule) -> Result<SavedRule> {
    core.store.write(|tx| permission::rules::add(tx, request.scope, request.rule))
}

pub async fn remove(core: &Arc<Core>, request: RemoveRule) -> Result<()> {
    core.store.write(|tx| permission::rules::remove(tx, &request.rule))
}
