//! The `audit.list` call.

use std::sync::Arc;

use rota_api::{AuditEntry, ListAudit};

use super::within;
use crate::engine::Core;
use crate::error::Result;
use crate::store::{audit, automations};

pub async fn list(core: &Arc<Core>, request: ListAudit) -> Result<Vec<AuditEntry>> {
    let limit = within("limit", request.limit, 100, 10_000)?;
    core.store.read(|db| {
        let automation = request.automation.map(|name| automations::find(db, &name)).transpose()?;
        audit::list(db, automation.as_ref().map(|automation| &automation.id), request.before, limit)
    })
}
