//! `rota show`: one automation.

use rota_api::{GetAutomation, ListProjects, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let automation = session.call(GetAutomation { automation }).await?;
    let projects = session.call(ListProjects {}).await?;
    let project = projects.into_iter().find(|project| project.id == automation.project_id);
    Ok(Report::new(&automation, view::automation::page(&automation, project.map(|project| project.path))))
}
