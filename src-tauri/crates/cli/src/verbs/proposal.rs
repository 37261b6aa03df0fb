//! `rota accept` and `rota dismiss`: a person's answer to what an agent has proposed.

use rota_api::{AcceptProposal, ApiError, DismissProposal, GetAutomation, ProposalId, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

#[derive(clap::Args)]
pub struct Accept {
    /// The proposal's id, from `rota show`. An agent may replace a proposal, so a name would not do
    proposal: String,
}

impl Accept {
    pub async fn execute(self, session: &mut Session) -> Result<Report> {
        let accepted = session.call(AcceptProposal { proposal: ProposalId(self.proposal) }).await?;
        session.warn_unless_scheduling();
        let outlook = view::automation::outlook(&accepted);
        Ok(Report::new(&accepted, format!("Accepted the proposal for {}. {outlook}", accepted.name)))
    }
}

pub async fn dismiss(session: &mut Session, automation: String) -> Result<Report> {
    let automation = session.call(GetAutomation { automation }).await?;
    let proposal = automation
        .proposal_id
        .ok_or_else(|| ApiError::conflict(format!("Nothing is proposed for “{}”.", automation.name)))?;
    let after = session.call(DismissProposal { proposal }).await?;
    Ok(Report::new(&after, format!("Dismissed the proposal for {}.", after.name)))
}
