//! Reads the JSON files in which agents keep their logins and settings.

use std::fs;
use std::path::Path;

use serde_json::Value;

const MAX_BYTES: u64 = 16 << 20;

/// `Null` for whatever is not a JSON file of a sane size. A named pipe is never opened.
pub(super) fn read_json(path: &Path) -> Value {
    let is_sane = fs::metadata(path).is_ok_and(|found| found.is_file() && found.len() <= MAX_BYTES);
    let bytes = is_sane.then(|| fs::read(path).ok()).flatten();
    bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
}

/// For Gemini and Qwen, whose settings name the kind of login that they use.
pub(super) fn uses_login(folder: &Path, kind: &str) -> bool {
    match read_json(&folder.join("settings.json"))["security"]["auth"]["selectedType"].as_str() {
        Some(selected) => selected == kind,
        None => read_json(&folder.join("oauth_creds.json")).is_object(),
    }
}
