//! `rota serve`: hosts the engine until a signal comes.

use rota_api::Result;
use rota_host::{Access, DataFolder, Intent, Signals};
use serde_json::json;

use crate::report::Report;
use crate::terminal;

pub async fn execute(json: bool) -> Result<Report> {
    let mut signals = Signals::listen()?;
    let folder = DataFolder::locate()?;
    let access = tokio::select! {
        access = Access::obtain(&folder, Intent::Serve, terminal::note) => access?,
        _ = signals.next() => return Ok(Report::default()),
    };
    let host = access.connect(terminal::warn).await?;

    let url = host.served_url().expect("a host serves");
    let line = if json {
        json!({"status": "ready", "url": url}).to_string()
    } else {
        format!("Rota is ready at {url}")
    };
    let announced = terminal::out(&(line + "\n"));
    if announced.is_ok() {
        signals.next().await;
    }
    host.shutdown().await;
    announced.map(|()| Report::default())
}
