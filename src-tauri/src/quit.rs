//! The ways in which the app ends.

use rota_api::{ApiError, ListRuns, RunStatus};
use rota_host::Connection;
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogButtons, MessageDialogKind};

use crate::link::Link;

/// Quits, once the person has agreed to interrupt whatever is running.
pub async fn ask(app: AppHandle) {
    let at_stake = match app.state::<Link>().current() {
        Some(connection) if connection.is_owner() => runs_in_progress(&connection).await,
        _ => 0,
    };
    let message = match at_stake {
        0 => return app.exit(0),
        1 => "A run is in progress. Quitting interrupts it, and keeps its files.".into(),
        count => format!("{count} runs are in progress. Quitting interrupts them, and keeps their files."),
    };
    app.dialog()
        .message(message)
        .title("Quit Rota?")
        .kind(MessageDialogKind::Warning)
        .buttons(MessageDialogButtons::OkCancelCustom("Quit".into(), "Keep running".into()))
        .show(move |agreed| {
            if agreed {
                app.exit(0);
            }
        });
}

async fn runs_in_progress(connection: &Connection) -> usize {
    let mut count = 0;
    for status in [RunStatus::Running, RunStatus::Waiting] {
        let runs = connection.call(ListRuns { status: Some(status), ..ListRuns::default() }).await;
        // An engine that cannot answer must not stand in the way of quitting.
        count += runs.map_or(0, |runs| runs.len());
    }
    count
}

/// Says why Rota cannot go on, then quits.
pub fn fail(app: &AppHandle, error: &ApiError) {
    let (app, explanation) = (app.clone(), explain(error));
    eprintln!("error: {explanation}");
    let dialog = app.dialog().message(explanation).title("Rota cannot start").kind(MessageDialogKind::Error);
    dialog.show(move |_| app.exit(1));
}

pub fn explain(error: &ApiError) -> String {
    error.hint.iter().fold(error.message.clone(), |message, hint| format!("{message}\n{hint}"))
}

/// Every way out leads here, the system's own included.
pub fn finish(app: &AppHandle) {
    if let Some(connection) = app.state::<Link>().current() {
        tauri::async_runtime::block_on(connection.shutdown());
    }
}
