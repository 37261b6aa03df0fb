//! `rota cancel`: ends a run.

use rota_api::{CancelRun, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

pub async fn execute(session: &mut Session, run: String) -> Result<Report> {
    let run = session.call(CancelRun { run }).await?;
    Ok(Report::new(&run, view::run::outcome(&run)))
}
