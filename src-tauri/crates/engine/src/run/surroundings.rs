//! The variables, the event file and the memory folder that a run's programs get.

use std::fs;
use std::path::PathBuf;

use rota_agent::Environment;
use serde_json::json;

use crate::engine::Core;
use crate::error::Result;
use crate::memory;
use crate::store::runs::RunRecord;

/// Dropping it removes the event file.
pub struct Surroundings {
    inherited: Environment,
    event_file: PathBuf,
    pub memory: Option<PathBuf>,
}

fn folder(core: &Core) -> PathBuf {
    core.data_folder.join("events")
}

/// Removes the files that a crash left.
pub fn clear(core: &Core) {
    let _ = fs::remove_dir_all(folder(core));
}

impl Surroundings {
    pub async fn new(core: &Core, run: &RunRecord) -> Result<Self> {
        let inherited = core.tools().await.environment.clone();
        let memory = memory::open_for(core, run).await?;
        let event_file = folder(core).join(format!("{}.json", run.id));
        fs::create_dir_all(folder(core))?;
        fs::write(
            &event_file,
            json!({ "trigger": run.trigger, "context": run.context, "events": [] }).to_string(),
        )?;
        Ok(Self { inherited, event_file, memory })
    }

    pub fn environment(&self, run: &RunRecord) -> Environment {
        let scheduled_at = run.slots.map_or(run.created_at, |slots| slots.last);
        let own = [
            ("ROTA_RUN_ID", run.id.to_string()),
            ("ROTA_SCHEDULED_AT", scheduled_at.to_string()),
            ("ROTA_EVENT_PATH", self.event_file.display().to_string()),
        ];
        let mut environment = self.inherited.clone();
        environment.extend(run.definition.env.clone());
        environment.extend(own.map(|(name, value)| (name.to_owned(), value)));
        match &self.memory {
            Some(folder) => environment.insert("ROTA_MEMORY".into(), folder.display().to_string()),
            // Rota itself may have been started by a run.
            None => environment.remove("ROTA_MEMORY"),
        };
        environment
    }
}

impl Drop for Surroundings {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.event_file);
    }
}
