//! The `notices.*` calls.

use std::sync::Arc;

use rota_api::{DismissNotice, ListNotices, Notice};

use crate::engine::Core;
use crate::error::Result;
use crate::store::notices;

pub async fn list(core: &Arc<Core>, _: ListNotices) -> Result<Vec<Notice>> {
    core.store.read(notices::list)
}

pub async fn dismiss(core: &Arc<Core>, request: DismissNotice) -> Result<()> {
    core.store.write(|tx| notices::dismiss(tx, &request.notice))
}
