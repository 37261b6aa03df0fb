//! `rota restart`: schedules from now after the clock was wrong.

use rota_api::{RestartAutomation, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let restarted = session.call(RestartAutomation { automation }).await?;
    session.warn_unless_scheduling();
    Ok(Report::new(
        &restarted,
        format!("Restarted {}. {}", restarted.name, view::automation::outlook(&restarted)),
    ))
}
