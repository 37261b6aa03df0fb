//! The window's menu and the tray icon. Both offer Quit, since some desktops show no tray.

use tauri::menu::{Menu, MenuEvent, MenuItem, Submenu};
use tauri::tray::TrayIconBuilder;
use tauri::{AppHandle, Result};

use crate::{quit, window};

const OPEN: &str = "open";
const CLOSE: &str = "close";
const QUIT: &str = "quit";

pub fn install(app: &AppHandle) -> Result<()> {
    let item = |id, text, keys: Option<&str>| MenuItem::with_id(app, id, text, true, keys);

    // macOS has a standard menu, which also carries copy and paste.
    if !cfg!(target_os = "macos") {
        let close = item(CLOSE, "&Close window and keep running", Some("Ctrl+W"))?;
        let quit = item(QUIT, "&Quit Rota", Some("Ctrl+Q"))?;
        app.set_menu(Menu::with_items(app, &[&Submenu::with_items(app, "&File", true, &[&close, &quit])?])?)?;
    }

    let menu = Menu::with_items(app, &[&item(OPEN, "Open Rota", None)?, &item(QUIT, "Quit Rota", None)?])?;
    let mut tray = TrayIconBuilder::new().tooltip("Rota").menu(&menu);
    if let Some(icon) = app.default_window_icon() {
        tray = tray.icon(icon.clone());
    }
    if let Err(error) = tray.build(app) {
        eprintln!("warning: The tray icon cannot be shown: {error}.");
    }
    Ok(())
}

pub fn act(app: &AppHandle, event: MenuEvent) {
    match event.id().as_ref() {
        OPEN => window::show(app),
        CLOSE => window::close(app),
        QUIT => drop(tauri::async_runtime::spawn(quit::ask(app.clone()))),
        _ => {}
    }
}
