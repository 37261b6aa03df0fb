//! `rota continue`: allows what a blocked run was refused, and goes on from there.

use rota_api::{ContinueRun, Result};

use crate::report::Report;
use crate::session::Session;

#[derive(clap::Args)]
pub struct Continue {
    /// A blocked run's id, or the start of it
    run: String,
    /// Follow the new run, and exit 0 only if it succeeds. With no host running, it is always followed
    #[arg(long)]
    wait: bool,
}

impl Continue {
    pub async fn execute(self, session: &mut Session) -> Result<Report> {
        super::run::start_and_report(session, self.wait, async |session| {
            session.call(ContinueRun { run: self.run }).await
        })
        .await
    }
}
