//! The one window. Closing destroys it, which frees its webview; showing builds it again.

use tauri::{AppHandle, Manager, Url, WebviewWindowBuilder};

/// The window's label in `tauri.conf.json`.
const LABEL: &str = "main";

pub fn open(app: &AppHandle) -> tauri::Result<()> {
    if let Some(window) = app.get_webview_window(LABEL) {
        window.unminimize()?;
        return window.set_focus();
    }
    let builder = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?;
    builder.on_navigation(is_own_page).build().map(drop)
}

/// Opens the window from another thread: on Windows, building one in an event handler deadlocks.
pub fn show(app: &AppHandle) {
    let app = app.clone();
    tauri::async_runtime::spawn_blocking(move || {
        if let Err(error) = open(&app) {
            tracing::error!(%error, "the window did not open");
        }
    });
}

pub fn close(app: &AppHandle) {
    if let Some(Err(error)) = app.get_webview_window(LABEL).map(|window| window.close()) {
        tracing::error!(%error, "the window did not close");
    }
}

/// Links open in the browser, so that no other site ever stands where Rota's page stood.
fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == own
}
