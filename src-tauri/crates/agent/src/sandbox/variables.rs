//! The environment of a confined program.

use std::path::{Path, PathBuf};

use super::credentials::RELOCATIONS;
use super::layout::Layout;
use crate::Environment;

/// Each leads to a service of the user's session.
const DROPPED: &[&str] = &[
    "CONTAINER_HOST",
    "DBUS_SESSION_BUS_ADDRESS",
    "DBUS_SYSTEM_BUS_ADDRESS",
    "DISPLAY",
    "DOCKER_CONTEXT",
    "DOCKER_HOST",
    "GIT_ASKPASS",
    "GNOME_KEYRING_CONTROL",
    "GPG_AGENT_INFO",
    "SSH_AGENT_PID",
    "SSH_ASKPASS",
    "SSH_AUTH_SOCK",
    "SWAYSOCK",
    "TMUX",
    "VSCODE_GIT_IPC_HANDLE",
    "VSCODE_IPC_HOOK_CLI",
    "WAYLAND_DISPLAY",
    "WSL_INTEROP",
    "XDG_RUNTIME_DIR",
];

/// The signing keys are hidden, so signing would fail every commit.
const GIT_SETTINGS: [(&str, &str); 2] = [("commit.gpgSign", "false"), ("tag.gpgSign", "false")];

pub(crate) fn home(env: &Environment) -> Option<PathBuf> {
    path_in(env, "HOME").or_else(std::env::home_dir)
}

pub(crate) fn path_in(env: &Environment, name: &str) -> Option<PathBuf> {
    env.get(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// Some programs read their variables in either case, so no other spelling may remain.
pub(super) fn set_path(env: &mut Environment, name: &str, path: &Path) {
    env.retain(|other, _| !other.eq_ignore_ascii_case(name));
    env.insert(name.into(), path.display().to_string());
}

pub(super) fn confined(given: &Environment, layout: &Layout, temp: &Path) -> Environment {
    let mut env = given.clone();
    let is_granted = |value: &str| {
        std::env::split_paths(value.trim_start_matches("unix://")).any(|path| layout.shows(&path))
    };
    let may_be_granted =
        |name: &str| RELOCATIONS.contains(&name) || ["DOCKER_HOST", "SSH_AUTH_SOCK"].contains(&name);
    env.retain(
        |name, value| {
            if may_be_granted(name) { is_granted(value) } else { !DROPPED.contains(&name.as_str()) }
        },
    );
    for name in ["TMPDIR", "TMP", "TEMP"] {
        set_path(&mut env, name, temp);
    }
    let mut count = env.get("GIT_CONFIG_COUNT").and_then(|count| count.parse().ok()).unwrap_or(0u16);
    for (key, value) in GIT_SETTINGS {
        env.insert(format!("GIT_CONFIG_KEY_{count}"), key.into());
        env.insert(format!("GIT_CONFIG_VALUE_{count}"), value.into());
        count = count.saturating_add(1);
    }
    env.insert("GIT_CONFIG_COUNT".into(), count.to_string());
    env
}
