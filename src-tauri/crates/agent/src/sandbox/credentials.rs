//! The logins, keys and sockets that a sandbox hides.

use std::path::PathBuf;

use super::{home, path_in};
use crate::{Environment, catalog};

const IN_HOME: &[&str] = &[
    // Keys and passwords
    ".ssh",
    ".gnupg",
    ".netrc",
    ".pgpass",
    ".my.cnf",
    ".password-store",
    ".1password",
    ".vault-token",
    ".pki",
    ".Xauthority",
    // Forges and registries
    ".git-credentials",
    ".git-credential-cache",
    ".cargo/credentials",
    ".cargo/credentials.toml",
    ".gem/credentials",
    ".npmrc",
    ".pypirc",
    ".cache/git/credential",
    ".cache/huggingface/token",
    ".cache/huggingface/stored_tokens",
    // Clouds and containers
    ".aws",
    ".azure",
    ".oci",
    ".kube",
    ".boto",
    ".s3cfg",
    ".fly",
    ".wrangler",
    ".terraformrc",
    ".terraform.d/credentials.tfrc.json",
    ".pulumi/credentials.json",
    ".docker",
    ".colima",
    ".lima",
    ".orbstack",
    ".rd",
    // Browsers, mail and shell history
    ".mozilla",
    ".thunderbird",
    ".var/app",
    "snap/firefox",
    "snap/chromium",
    ".bash_history",
    ".zsh_history",
    "Library/Cookies",
    "Library/Application Support/Firefox",
    "Library/Application Support/Google/Chrome",
    "Library/Application Support/glab-cli",
];

const IN_CONFIG: &[&str] = &[
    "gh",
    "hub",
    "glab-cli",
    "github-copilot",
    "git/credentials",
    "gcloud",
    "doctl",
    ".wrangler",
    "rclone",
    "containers/auth.json",
    "op",
    "sops",
    "BraveSoftware",
    "chromium",
    "google-chrome",
    "microsoft-edge",
    "mozilla",
];

const IN_DATA: &[&str] = &["keyrings", "kwalletd", "containers/podman", "fish/fish_history"];

/// Each names a place that replaces one of the above, or a list of such places.
pub(super) const RELOCATIONS: &[&str] = &[
    "AWS_CONFIG_FILE",
    "AWS_SHARED_CREDENTIALS_FILE",
    "AZURE_CONFIG_DIR",
    "CLOUDSDK_CONFIG",
    "DOCKER_CONFIG",
    "GH_CONFIG_DIR",
    "GLAB_CONFIG_DIR",
    "GNUPGHOME",
    "GOOGLE_APPLICATION_CREDENTIALS",
    "KUBECONFIG",
    "NETRC",
    "NPM_CONFIG_USERCONFIG",
    "npm_config_userconfig",
    "PASSWORD_STORE_DIR",
    "XAUTHORITY",
];

/// `/run` holds the buses, the user's runtime folder and the sockets of Docker and its relatives.
const SOCKETS: &[&str] = &[
    "/run",
    "/var/run",
    "/var/lib/incus/unix.socket",
    "/var/lib/lxd/unix.socket",
    "/var/snap/lxd/common/lxd/unix.socket",
];
const SOCKET_VARIABLES: &[&str] =
    &["CONTAINER_HOST", "DBUS_SESSION_BUS_ADDRESS", "DOCKER_HOST", "SSH_AUTH_SOCK", "XDG_RUNTIME_DIR"];

/// What every sandbox hides unless it is granted, existing or not. The state of all known agents is
/// among it; a session is granted its own agent's.
pub fn credential_paths(env: &Environment) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    let mut add = |folder: Option<PathBuf>, names: &[&str]| {
        paths.extend(folder.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))));
    };
    let home = home(env);
    let in_home = |name| home.as_ref().map(|home| home.join(name));
    add(home.clone(), IN_HOME);
    add(in_home(".config"), IN_CONFIG);
    add(path_in(env, "XDG_CONFIG_HOME"), IN_CONFIG);
    add(in_home(".local/share"), IN_DATA);
    add(path_in(env, "XDG_DATA_HOME"), IN_DATA);
    add(path_in(env, "CARGO_HOME"), &["credentials", "credentials.toml"]);
    paths.extend(RELOCATIONS.iter().filter_map(|name| env.get(*name)).flat_map(std::env::split_paths));
    for known in catalog() {
        let state = known.state(env);
        let apart = |path: &PathBuf| !state.folders.iter().any(|folder| path.starts_with(folder));
        paths.extend(state.settings.into_iter().filter(apart));
        paths.extend(state.folders);
    }
    // `KUBECONFIG=/dev/null` and `GNUPGHOME=$HOME` name no secret of their own.
    let too_wide = |path: &PathBuf| home.as_ref().is_some_and(|home| home.starts_with(path));
    paths.retain(|path| path.is_absolute() && !path.starts_with("/dev") && !too_wide(path));
    paths
}

/// A read-only mount does not stop a connection, so sockets have to be hidden.
pub(super) fn socket_paths(env: &Environment) -> impl Iterator<Item = PathBuf> {
    let named = SOCKET_VARIABLES.iter().filter_map(|name| env.get(*name)).map(|address| {
        let path = address.trim_start_matches("unix://").trim_start_matches("unix:path=");
        path.split(',').next().unwrap_or_default()
    });
    SOCKETS.iter().copied().chain(named).map(PathBuf::from).filter(|path| path.is_absolute())
}
