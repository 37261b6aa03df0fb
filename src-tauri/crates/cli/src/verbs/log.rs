//! `rota log`: a run's transcript or output.

use rota_api::{Entry, GetRun, GetRunTranscript, Result, RunId, RunStatus};

use crate::report::Report;
use crate::session::Session;
use crate::view;
use crate::view::transcript::Transcript;

const PAGE: u32 = 1000;

pub async fn execute(session: &mut Session, run: String) -> Result<Report> {
    let run = session.call(GetRun { run }).await?.run;
    let entries = entries(session, &run.id).await?;
    let mut transcript = Transcript::default();
    transcript.settle();
    let mut text: String = entries.iter().map(|entry| transcript.add(entry)).collect();
    text += transcript.end_line();
    if run.status != RunStatus::Succeeded {
        text += &view::run::status(&run);
    }
    Ok(Report::new(&entries, text))
}

/// The whole transcript, oldest first.
pub async fn entries(session: &mut Session, run: &RunId) -> Result<Vec<Entry>> {
    let mut newest_first: Vec<Entry> = Vec::new();
    loop {
        let before = newest_first.last().map(|entry| entry.id);
        let page = session.call(GetRunTranscript { run: run.to_string(), before, limit: Some(PAGE) }).await?;
        newest_first.extend(page.entries.into_iter().rev());
        if !page.has_earlier {
            newest_first.reverse();
            return Ok(newest_first);
        }
    }
}
