//! `rota resume`: schedules an automation again.

use rota_api::{Result, ResumeAutomation};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let resumed = session.call(ResumeAutomation { automation }).await?;
    session.warn_unless_scheduling();
    Ok(Report::new(&resumed, format!("Resumed {}. {}", resumed.name, view::automation::outlook(&resumed))))
}
