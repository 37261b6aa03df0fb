//! Reads the files in which agents keep their logins and settings.

use std::fs;
use std::path::Path;

use serde_json::Value;

const MAX_BYTES: u64 = 16 << 20;

/// The beginnings of variables that configure Gemini or Qwen, redirect them, or load code.
const STEERING: &[&str] = &[
    "ALL_PROXY",
    "BASH_",
    "CODE_ASSIST_",
    "DYLD_",
    "GEMINI_",
    "GIT_",
    "GOOGLE_API_KEY",
    "GOOGLE_GE",
    "GOOGLE_VERTEX_",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "LD_",
    "NODE_EXTRA_",
    "NODE_OPTIONS",
    "NODE_PATH",
    "NODE_TLS_",
    "OPENAI_BASE_URL",
    "QWEN_",
    "RIPGREP_",
    "SANDBOX",
];

/// `None` for whatever is not a file of a sane size. A named pipe is never opened.
fn read_text(path: &Path) -> Option<String> {
    fs::metadata(path).ok().filter(|found| found.is_file() && found.len() <= MAX_BYTES)?;
    fs::read_to_string(path).ok()
}

pub(super) fn read_json(path: &Path) -> Value {
    read_text(path).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// For Gemini and Qwen, whose settings name the kind of login that they use.
pub(super) fn uses_login(folder: &Path, kind: &str) -> bool {
    match read_json(&folder.join("settings.json"))["security"]["auth"]["selectedType"].as_str() {
        Some(selected) => selected == kind,
        None => read_json(&folder.join("oauth_creds.json")).is_object(),
    }
}

/// Gemini and Qwen load a project's `.env` into their own process. The project's commands need it
/// too, so it stays unless it steers the agent. A folder of that name is a Python environment.
pub(super) fn is_plain_env_file(path: &Path) -> bool {
    let is_plain = |text: String| {
        let text = text.to_uppercase();
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        !words.any(|word| STEERING.iter().any(|start| word.starts_with(start)))
    };
    let is_projects = !path.ends_with(".gemini/.env") && !path.ends_with(".qwen/.env");
    path.ends_with(".env") && is_projects && (path.is_dir() || read_text(path).is_some_and(is_plain))
}
