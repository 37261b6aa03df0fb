//! `rota approve` and `rota deny`: answer the oldest request that waits in a run.

use rota_api::{AnswerRun, Result};

use crate::report::Report;
use crate::session::Session;

pub async fn execute(session: &mut Session, run: String, allow: bool) -> Result<Report> {
    let run = session.call(AnswerRun { run, entry: None, allow }).await?;
    let answer = if allow { "Allowed" } else { "Denied" };
    Ok(Report::new(&run, format!("{answer} the request of run {}.", run.id)))
}
