//! `rota audit`: who changed what.

use rota_api::{Actor, AuditEntry, ListAudit, Result};

use crate::report::Report;
use crate::session::Session;
use crate::view::{local_time, table};

#[derive(clap::Args)]
pub struct Audit {
    /// Only the changes to this automation
    name: Option<String>,
    /// How many to list [default: 100]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

impl Audit {
    pub async fn execute(self, session: &mut Session) -> Result<Report> {
        let entries =
            session.call(ListAudit { automation: self.name, before: None, limit: self.limit }).await?;
        let row = |entry: &AuditEntry| [local_time(entry.at), who(&entry.actor), entry.what.clone()];
        let text = if entries.is_empty() {
            "Nothing has been changed yet.".into()
        } else {
            table::table(["WHEN", "WHO", "WHAT"], entries.iter().map(row))
        };
        Ok(Report::new(&entries, text))
    }
}

fn who(actor: &Actor) -> String {
    match actor {
        Actor::Window => "window".into(),
        Actor::CommandLine => "command line".into(),
        Actor::OwnerToken => "owner's token".into(),
        Actor::Token { name } => format!("token “{name}”"),
        Actor::Agent { run: Some(run), .. } => format!("agent in run {run}"),
        Actor::Agent { thread: Some(thread), .. } => format!("agent in chat {thread}"),
        Actor::Agent { .. } => "agent outside Rota".into(),
        Actor::Rota => "Rota".into(),
    }
}
