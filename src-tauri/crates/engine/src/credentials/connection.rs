//! What a connection refers to, and what makes one valid.

use std::collections::{BTreeMap, BTreeSet};

use rota_api::{ApiError, ConnectionSpec, Login, McpServer};
use rota_definition::{check_connection_name, check_secret_name};

use super::{absolute, template};
use crate::engine::Core;
use crate::text::one_line;

const LARGEST_BYTES: usize = 50_000;
/// The name of the server that gives agents Rota's own tools.
const RESERVED_SERVER: &str = "rota";
/// A header or variable whose name ends so holds a secret, which must not reach the database.
const SENSITIVE: &[&str] = &["authorization", "cookie", "token", "secret", "password", "api_key", "apikey"];

fn templates(server: &McpServer) -> &BTreeMap<String, String> {
    let (McpServer::Stdio { env: templates, .. } | McpServer::Http { headers: templates, .. }) = server;
    templates
}

/// Those that it gives as variables, and those that its servers get.
pub fn secret_names(spec: &ConnectionSpec) -> BTreeSet<&str> {
    let values = spec.servers.iter().flat_map(|server| templates(server).values());
    values.flat_map(|value| template::names(value)).chain(spec.secrets.iter().map(String::as_str)).collect()
}

pub fn lends_a_token(spec: &ConnectionSpec) -> bool {
    spec.login.is_some() || !secret_names(spec).is_empty()
}

/// Whether its secrets exist is checked when it is saved.
pub fn validate(core: &Core, spec: &ConnectionSpec) -> Result<(), ApiError> {
    check_connection_name(&spec.name).map_err(|problem| ApiError::from(problem).field("name"))?;
    if serde_json::json!(spec).to_string().len() > LARGEST_BYTES {
        return Err(ApiError::invalid(format!(
            "The connection is larger than {} kB.",
            LARGEST_BYTES / 1_000
        )));
    }
    if spec.login.is_none() && spec.secrets.is_empty() && spec.paths.is_empty() && spec.servers.is_empty() {
        return Err(ApiError::invalid("The connection gives nothing.")
            .hint("Add a login, a secret, a path or an MCP server."));
    }
    if let Some(Login::Aws { profile: Some(profile) }) = &spec.login
        && (profile.trim().is_empty() || profile.contains(char::is_control))
    {
        return Err(ApiError::invalid("The AWS profile must be a name on one line.").field("login"));
    }
    spec.paths.iter().try_for_each(|path| check_path(core, path)).map_err(|error| error.field("paths"))?;
    let mut taken = BTreeSet::from([RESERVED_SERVER]);
    for server in &spec.servers {
        check_server(server).map_err(|error| error.field("servers"))?;
        if !taken.insert(server.name()) {
            let message = format!("Another MCP server is named {} already.", server.name());
            return Err(ApiError::invalid(message).hint("Choose another name.").field("servers"));
        }
    }
    let mut names = secret_names(spec).into_iter();
    names.try_for_each(check_secret_name).map_err(|problem| ApiError::from(problem).field("secrets"))
}

/// Rota's token is in its data folder.
pub fn check_path(core: &Core, path: &str) -> Result<(), ApiError> {
    let granted = absolute(core, path)?;
    let own = dunce::canonicalize(&core.data_folder).unwrap_or_else(|_| core.data_folder.clone());
    if granted.starts_with(&own) || own.starts_with(&granted) {
        return Err(ApiError::invalid(format!("{path} would show Rota's own data folder to a run."))
            .hint("Name only the file or folder that is needed."));
    }
    Ok(())
}

fn check_server(server: &McpServer) -> Result<(), ApiError> {
    let name = server.name();
    check_connection_name(name)?;
    let refuse =
        |fault: &str, hint: &str| Err(ApiError::invalid(format!("The server {name} {fault}.")).hint(hint));
    let in_the_open = match server {
        McpServer::Stdio { command, .. } => {
            if command.first().is_none_or(|program| program.trim().is_empty()) {
                return refuse("has no command", "Give the program and its arguments.");
            }
            command.join(" ")
        }
        McpServer::Http { url, .. } => {
            let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
            let authority = rest.split(['/', '?', '#']).next().unwrap_or_default();
            if authority.is_empty() || authority.contains('@') || url.contains(char::is_whitespace) {
                return refuse(
                    "has no valid URL",
                    "Write it like https://example.com/mcp, with no password in it.",
                );
            }
            url.clone()
        }
    };
    if in_the_open.contains('\0') || template::names(&in_the_open).next().is_some() {
        let hint = "Secrets go in its variables or headers, where other processes and logs do not see them.";
        return refuse("has `${…}` or a NUL character in its command or URL", hint);
    }
    for (key, value) in templates(server) {
        let shown = one_line(key, 60);
        let is_plain = key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
        if key.is_empty() || !is_plain || value.contains(char::is_control) {
            let hint = "Name it with letters, digits, `-` and `_`, and write its value on one line.";
            return refuse(&format!("has an invalid header or variable, “{shown}”"), hint);
        }
        let key = key.to_ascii_lowercase().replace('-', "_");
        if SENSITIVE.iter().any(|ending| key.ends_with(ending)) && template::names(value).next().is_none() {
            let hint = "Store the value with `rota secret set NAME`, and write ${NAME} here.";
            return refuse(&format!("has a secret written out in {shown}"), hint);
        }
    }
    Ok(())
}
