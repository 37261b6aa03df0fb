//! `rota list`: every automation.

use rota_api::{ListAutomations, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session) -> Result<Report> {
    let automations = session.call(ListAutomations {}).await?;
    let text = if automations.is_empty() {
        "No automations yet. Add one with `rota add FILE`.".into()
    } else {
        view::automation::list(&automations)
    };
    Ok(Report::new(&automations, text))
}
