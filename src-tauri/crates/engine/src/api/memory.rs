//! The `memory.*` calls.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use jiff::Timestamp;
use rota_api::{
    ApiError, AutomationId, Event, GetMemory, GetMemoryPatch, Memory, MemoryFile, MemoryVersion, Patch,
    ReadMemory, RestoreMemory, RunStatus, WriteMemory,
};
use rota_workspace::Oid;

use crate::engine::Core;
use crate::error::Result;
use crate::memory;
use crate::store::{automations, runs};

pub async fn get(core: &Arc<Core>, request: GetMemory) -> Result<Memory> {
    memory::with(core, &id(core, &request.automation)?, |memory| {
        let files = memory.files()?.into_iter().map(|(path, bytes)| MemoryFile { path, bytes: bytes as u64 });
        let versions = memory.versions()?.into_iter().map(|version| {
            let (description, run_id) = memory::read_message(&version.message);
            let at = Timestamp::from_second(version.unix_seconds).unwrap_or_default();
            MemoryVersion { id: version.id.to_string(), at, description, run_id }
        });
        Ok(Memory {
            folder: memory.folder().display().to_string(),
            files: files.collect(),
            versions: versions.collect(),
        })
    })
    .await
}

pub async fn read(core: &Arc<Core>, request: ReadMemory) -> Result<String> {
    memory::with(core, &id(core, &request.automation)?, move |memory| Ok(memory.read(&request.path)?)).await
}

pub async fn write(core: &Arc<Core>, request: WriteMemory) -> Result<()> {
    let WriteMemory { automation, path, text, based_on } = request;
    let based_on: Option<Oid> = based_on.as_deref().map(str::parse).transpose()?;
    edit(core, &automation, move |memory| memory.write(&path, text.as_deref(), based_on.as_ref())).await
}

pub async fn restore(core: &Arc<Core>, request: RestoreMemory) -> Result<()> {
    let version: Oid = request.version.parse()?;
    edit(core, &request.automation, move |memory| memory.restore(&version)).await
}

pub async fn patch(core: &Arc<Core>, request: GetMemoryPatch) -> Result<Patch> {
    let version: Oid = request.version.parse()?;
    let patch =
        memory::with(core, &id(core, &request.automation)?, move |memory| Ok(memory.patch(&version)?))
            .await?;
    Ok(Patch { base64: BASE64_STANDARD.encode(patch) })
}

async fn edit(
    core: &Arc<Core>,
    name_or_id: &str,
    change: impl FnOnce(&rota_workspace::Memory) -> rota_workspace::Result<()> + Send + 'static,
) -> Result<()> {
    let automation = id(core, name_or_id)?;
    let (owned, of) = (core.clone(), automation.clone());
    memory::with(core, &automation, move |memory| {
        // Checked under the memory's lock, which a run takes before it starts.
        let unfinished = owned.store.read(|db| runs::unfinished(db, &of))?;
        if unfinished.iter().any(|run| run.status != RunStatus::Queued || run.is_preparing()) {
            return Err(ApiError::conflict("A run is using the memory.")
                .hint("Try again once it has ended.")
                .into());
        }
        Ok(change(memory)?)
    })
    .await?;
    core.store.announce(Event::MemoryChanged { automation });
    Ok(())
}

fn id(core: &Core, name_or_id: &str) -> Result<AutomationId> {
    Ok(core.store.read(|db| automations::find(db, name_or_id))?.id)
}
