//! `rota approve` and `rota deny`: answer the oldest request that waits in a run.

use rota_api::{AnswerRun, ApiError, Effect, EntryBody, EntryId, GetRun, PermissionRule, Result, Subject};

use super::log;
use crate::report::Report;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Approve {
    /// A run's id, or the start of it
    run: String,
    /// Also save a rule for this automation: commands that start with PREFIX, or else the narrowest that fits
    #[arg(long, value_name = "PREFIX")]
    always: Option<Option<String>>,
}

impl Approve {
    pub async fn execute(self, session: &mut Session) -> Result<Report> {
        let (entry, always) = match self.always {
            None => (None, Vec::new()),
            Some(Some(pattern)) => {
                (None, vec![PermissionRule { effect: Effect::Allow, subject: Subject::Command, pattern }])
            }
            Some(None) => offers(session, &self.run).await?,
        };
        let saved: String = always.iter().map(|rule| format!("\nSaved the rule: {rule}")).collect();
        let run = session.call(AnswerRun { run: self.run, entry, allow: true, always: Some(always) }).await?;
        Ok(Report::new(&run, format!("Allowed the request of run {}.{saved}", run.id)))
    }
}

async fn offers(session: &mut Session, run: &str) -> Result<(Option<EntryId>, Vec<PermissionRule>)> {
    let run = session.call(GetRun { run: run.into() }).await?.run;
    let oldest = log::entries(session, &run.id).await?.into_iter().find_map(|entry| match entry.body {
        EntryBody::Approval { decision: None, offers, .. } => Some((Some(entry.id), offers)),
        _ => None,
    });
    match oldest {
        Some((_, offers)) if offers.is_empty() => {
            Err(ApiError::invalid("No rule fits this request.").hint("Approve it once, without --always."))
        }
        oldest => Ok(oldest.unwrap_or_default()),
    }
}

pub async fn deny(session: &mut Session, run: String) -> Result<Report> {
    let run = session.call(AnswerRun { run, entry: None, allow: false, always: None }).await?;
    Ok(Report::new(&run, format!("Denied the request of run {}.", run.id)))
}
