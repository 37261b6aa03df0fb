//! `rota mcp`: the agent tools on standard input and output, for an agent outside Rota.

use std::path::PathBuf;

use rota_api::{CallTool, Result};
use rota_host::Intent;
use rota_tools::{Backend, Call};
use serde_json::Value;
use tokio::sync::Mutex;

use crate::automation_file;
use crate::report::Report;
use crate::session::{Session, unavailable};

#[derive(clap::Args)]
pub struct Mcp {
    /// The folder whose automations the agent sees [default: the current folder]
    #[arg(long, value_name = "DIR")]
    project: Option<PathBuf>,
}

impl Mcp {
    pub async fn execute(self) -> Result<Report> {
        let folder = automation_file::project_folder(self.project)?;
        rota_tools::serve_stdio(Relay { folder, session: Mutex::new(Session::new(false)) }).await?;
        Ok(Report::default())
    }
}

struct Relay {
    folder: String,
    session: Mutex<Session>,
}

impl Backend for Relay {
    /// Lets go of the engine after each call, since the agent may live for days and a host must be able to start.
    async fn call(&self, tool: &str, arguments: Value) -> Result<String> {
        let mut session = self.session.lock().await;
        let reply = self.relay(&mut session, tool.into(), arguments).await;
        session.close().await;
        reply
    }
}

impl Relay {
    async fn relay(&self, session: &mut Session, tool: String, arguments: Value) -> Result<String> {
        let starts_a_run = matches!(Call::read(&tool, arguments.clone())?, Call::Run(_));
        if starts_a_run && !session.connect(Intent::ShortCommand).await?.is_scheduling() {
            return Err(unavailable("Rota is not running.").hint("Ask the user to open it."));
        }
        let request = |project| CallTool { project, tool, arguments };
        automation_file::submit(session, self.folder.clone(), request).await
    }
}
