//! `rota rm`: deletes an automation.

use rota_api::{DeleteAutomation, Result};

use crate::report::Report;
use crate::session::Session;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let deleted = session.call(DeleteAutomation { automation }).await?;
    Ok(Report::new(
        &deleted,
        format!("Deleted {}. Its history stays: `rota runs {}`.", deleted.name, deleted.id),
    ))
}
