//! `rota pause`: stops scheduling an automation.

use rota_api::{PauseAutomation, Result};

use crate::report::Report;
use crate::session::Session;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let paused = session.call(PauseAutomation { automation }).await?;
    Ok(Report::new(&paused, format!("Paused {}.", paused.name)))
}
