//! Gives the webview the files that the host serves to a browser, so the UI is embedded only once.

use std::borrow::Cow;
use std::iter;

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, Wry};

pub struct Ui;

impl Assets<Wry> for Ui {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        rota_host::ui_file(key.as_ref())
    }

    /// Only a caller of Tauri's asset resolver lists files, and there is none.
    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(iter::empty())
    }

    /// The UI has no inline script to admit.
    fn csp_hashes(&self, _page: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(iter::empty())
    }
}
