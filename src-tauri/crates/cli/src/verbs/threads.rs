//! `rota threads`: the threads that a heartbeat can continue.

use rota_api::{ListThreads, Result, Thread};

use crate::report::Report;
use crate::session::Session;
use crate::view::{local_time, table, word};

pub async fn execute(session: &mut Session) -> Result<Report> {
    let threads = session.call(ListThreads {}).await?;
    let row = |thread: &Thread| {
        [
            thread.id.to_string(),
            table::excerpt(&thread.title, 50),
            thread.agent.clone().unwrap_or_default(),
            word(thread.activity),
            local_time(thread.updated_at),
        ]
    };
    let text = if threads.is_empty() {
        "No threads yet. Start one in Rota's window.".into()
    } else {
        table::table(["ID", "TITLE", "AGENT", "STATE", "UPDATED"], threads.iter().map(row))
    };
    Ok(Report::new(&threads, text))
}
