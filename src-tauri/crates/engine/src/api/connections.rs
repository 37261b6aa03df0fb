//! The `connections.*` calls.

use std::sync::Arc;

use rota_api::{
    CheckConnection, ConnectionCheck, ConnectionInfo, ConnectionSpec, Definition, ListConnections,
    RemoveConnection, SaveConnection, SuggestConnections, SuggestedConnection, Task,
};

use crate::audit;
use crate::credentials::{self, CAUTION, Unlent, connection, grants, picking};
use crate::engine::Core;
use crate::error::Result;
use crate::store::automations::{self, AutomationRecord};
use crate::store::{connections, secrets};

pub async fn list(core: &Arc<Core>, _: ListConnections) -> Result<Vec<ConnectionInfo>> {
    core.store.read(|db| {
        let automations = automations::list(db)?;
        Ok(connections::list(db)?.into_iter().map(|spec| describe(spec, &automations)).collect())
    })
}

pub async fn save(core: &Arc<Core>, request: SaveConnection) -> Result<ConnectionInfo> {
    let spec = request.connection;
    connection::validate(core, &spec)?;
    core.store.write(|tx| {
        for name in connection::secret_names(&spec) {
            secrets::get(tx, name).map_err(grants::unknown_is_invalid)?;
        }
        connections::save(tx, &spec)?;
        let reach = if spec.outside_text { "for outside text too" } else { "not for outside text" };
        audit::record(tx, format!("Saved the connection {}: {reach}", spec.name), None)?;
        Ok(describe(spec, &automations::list(tx)?))
    })
}

pub async fn remove(core: &Arc<Core>, request: RemoveConnection) -> Result<()> {
    let name = &request.name;
    core.store.write(|tx| {
        let ConnectionInfo { built_in, used_by, .. } =
            describe(connections::get(tx, name)?, &automations::list(tx)?);
        if !built_in {
            grants::check_unused(name, &used_by)?;
        }
        if !connections::remove(tx, name)? {
            return Ok(());
        }
        audit::record(
            tx,
            format!("{} the connection {name}", if built_in { "Reset" } else { "Removed" }),
            None,
        )
    })
}

pub async fn check(core: &Arc<Core>, request: CheckConnection) -> Result<ConnectionCheck> {
    core.store.read(|db| connections::get(db, &request.name))?;
    let trial =
        Definition { connections: vec![request.name], ..Definition::new("", Task::Prompt(String::new())) };
    Ok(match credentials::lend(core, &trial, false).await {
        Ok(loan) => ConnectionCheck {
            problem: None,
            variables: loan.variables.into_keys().collect(),
            paths: loan.paths.iter().map(|path| path.display().to_string()).collect(),
            servers: loan.mcp.iter().map(|server| server.name().into()).collect(),
        },
        Err(Unlent::SignedOut { reason, .. } | Unlent::Failed(reason)) => {
            ConnectionCheck { problem: Some(reason), ..ConnectionCheck::default() }
        }
    })
}

pub async fn suggest(core: &Arc<Core>, request: SuggestConnections) -> Result<Vec<SuggestedConnection>> {
    picking::suggest(core, &request.project, &request.task).await
}

fn describe(spec: ConnectionSpec, automations: &[AutomationRecord]) -> ConnectionInfo {
    ConnectionInfo {
        built_in: connections::built_in(&spec.name).is_some(),
        used_by: grants::users_of_connection(automations, &spec.name),
        caution: connection::lends_a_token(&spec).then(|| CAUTION.into()),
        spec,
    }
}
