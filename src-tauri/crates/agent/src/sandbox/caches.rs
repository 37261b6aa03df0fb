//! Points package managers at caches that they may write, and keeps the user's settings for them.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{AtFlags, Mode, OFlags, open, readlinkat, symlinkat, unlinkat};

use super::layout::Layout;
use super::variables::set_path;
use super::{home, path_in};
use crate::Environment;

/// The user's own caches stay read-only: code planted there would later run outside the sandbox.
const CACHES: &[(&str, &str)] = &[
    ("BUN_INSTALL_CACHE_DIR", "bun"),
    ("COREPACK_HOME", "corepack"),
    ("DENO_DIR", "deno"),
    ("GOCACHE", "go-build"),
    ("GOMODCACHE", "go/pkg/mod"),
    ("GOPATH", "go"),
    ("GRADLE_USER_HOME", "gradle"),
    ("NUGET_PACKAGES", "nuget"),
    ("PIP_CACHE_DIR", "pip"),
    ("PNPM_HOME", "pnpm"),
    ("UV_CACHE_DIR", "uv"),
    ("XDG_CACHE_HOME", "xdg"),
    ("YARN_CACHE_FOLDER", "yarn"),
    ("YARN_GLOBAL_FOLDER", "yarn-global"),
    ("npm_config_cache", "npm"),
];

pub(super) fn redirect(env: &mut Environment, caches: &Path) {
    for (name, folder) in CACHES {
        set_path(env, name, &caches.join(folder));
    }
}

/// Cargo keeps downloads and settings in one folder, so the private one links to the user's settings.
pub(super) fn redirect_cargo(env: &mut Environment, caches: &Path, cwd: &Path) -> io::Result<()> {
    let own = path_in(env, "CARGO_HOME").or_else(|| Some(home(env)?.join(".cargo")));
    // Cargo reads the `.cargo` of every folder above by itself, and lists that it read twice would add up.
    let own = own.filter(|own| !cwd.ancestors().any(|above| above.join(".cargo") == *own));
    let settings = own.map(|own| own.join("config.toml")).filter(|settings| settings.is_file());
    let private = caches.join(if settings.is_some() { "cargo-linked" } else { "cargo" });
    reset_settings(&private, settings.as_deref())?;
    set_path(env, "CARGO_HOME", &private);
    Ok(())
}

/// Settings that an earlier run left could make a later `verify` pass, so they go. It may have left
/// anything in the place of `folder` too, so no link is followed.
fn reset_settings(folder: &Path, settings: Option<&Path>) -> io::Result<()> {
    if folder.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        fs::remove_file(folder)?;
    }
    fs::create_dir_all(folder)?;
    let folder = open(folder, OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())?;
    let link = readlinkat(&folder, "config.toml", Vec::new()).ok();
    let is_ours =
        link.zip(settings).is_some_and(|(link, own)| link.as_bytes() == own.as_os_str().as_encoded_bytes());
    for name in ["config"].into_iter().chain((!is_ours).then_some("config.toml")) {
        // A folder of that name holds no settings.
        let _ = unlinkat(&folder, name, AtFlags::empty());
    }
    match settings.map_or(Ok(()), |settings| symlinkat(settings, &folder, "config.toml")) {
        Ok(()) | Err(rustix::io::Errno::EXIST) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

/// npm keeps its registries and their tokens in one file. Unless that is granted, npm gets a copy
/// without the tokens, in `folder`.
pub(super) fn npm_settings(
    given: &Environment,
    layout: &Layout,
    folder: &Path,
) -> io::Result<Option<PathBuf>> {
    let named =
        ["npm_config_userconfig", "NPM_CONFIG_USERCONFIG"].iter().find_map(|name| path_in(given, name));
    let own = named.or_else(|| Some(home(given)?.join(".npmrc"))).filter(|own| !layout.shows(own));
    let Some(text) = own.and_then(|own| fs::read_to_string(own).ok()) else { return Ok(None) };
    let copy = folder.join("npmrc");
    fs::write(&copy, text.split_inclusive('\n').filter(|line| !holds_secret(line)).collect::<String>())?;
    Ok(Some(copy))
}

/// A token that comes from a variable is no secret of the file's, and a run may be given that variable.
fn holds_secret(line: &str) -> bool {
    let Some((key, value)) = line.split_once('=') else { return true };
    let (key, value) = (key.trim().to_lowercase(), value.trim());
    let is_login =
        ["_auth", "_password", "token"].iter().any(|word| key.contains(word)) || key.ends_with("key");
    let has_user = value
        .split_once("://")
        .is_some_and(|(_, rest)| rest.split('/').next().is_some_and(|host| host.contains('@')));
    key.starts_with(['#', ';'])
        || has_user
        || (is_login && !(value.starts_with("${") && value.ends_with('}')))
}
