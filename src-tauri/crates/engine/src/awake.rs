//! Holds off idle sleep while runs work. Closing the lid or choosing Sleep still has its effect.

use std::sync::{Arc, Weak};
use std::time::Duration;

use rota_agent::Script;
use tokio::sync::Mutex;

use crate::engine::Core;

/// A run that ends sooner is not worth a process.
const AFTER: Duration = Duration::from_secs(1);
const INHIBIT: &str = if cfg!(target_os = "macos") {
    "exec caffeinate -i"
} else {
    "exec systemd-inhibit --what=idle --who=Rota --why='Automations are running' sleep infinity"
};

/// One process serves all runs, and ends with the last of them.
#[derive(Default)]
pub struct Inhibitor(Mutex<Weak<Script>>);

pub async fn during<T>(core: &Core, work: impl Future<Output = T>) -> T {
    let hold = async {
        tokio::time::sleep(AFTER).await;
        let _held = share(core).await;
        std::future::pending().await
    };
    tokio::select! {
        value = work => value,
        never = hold => never,
    }
}

async fn share(core: &Core) -> Option<Arc<Script>> {
    let mut current = core.inhibitor.0.lock().await;
    if let Some(running) = current.upgrade() {
        return Some(running);
    }
    let started = core.launcher.script(INHIBIT, &core.data_folder, &core.tools().await.environment);
    let started =
        Arc::new(started.inspect_err(|error| tracing::warn!(%error, "idle sleep is not held off")).ok()?);
    *current = Arc::downgrade(&started);
    Some(started)
}
