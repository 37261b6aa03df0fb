//! `rota runs`: the history.

use rota_api::{ListRuns, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view;

#[derive(clap::Args)]
pub struct Runs {
    /// Only this automation's runs
    name: Option<String>,
    /// At most this many, up to 10,000 [default: 50]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

impl Runs {
    pub async fn execute(self, session: &mut Session) -> Result<Report> {
        let runs = session
            .call(ListRuns { automation: self.name, limit: self.limit, ..ListRuns::default() })
            .await?;
        let text = if runs.is_empty() {
            "No runs yet. Start one with `rota run NAME`.".into()
        } else {
            view::run::list(&runs)
        };
        Ok(Report::new(&runs, text))
    }
}
