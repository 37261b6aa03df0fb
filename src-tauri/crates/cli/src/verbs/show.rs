//! `rota show`: one automation.

use rota_api::{GetAutomation, GetProposal, ListProjects, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session, automation: String) -> Result<Report> {
    let automation = session.call(GetAutomation { automation }).await?;
    let projects = session.call(ListProjects {}).await?;
    let project = projects.into_iter().find(|project| project.id == automation.project_id);
    let mut text = view::automation::page(&automation, project.map(|project| project.path));
    if let Some(proposal) = automation.proposal_id.clone() {
        text += &view::automation::proposal(&session.call(GetProposal { proposal }).await?);
    }
    Ok(Report::new(&automation, text))
}
