//! Gathers what one run borrows.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rota_agent::Environment;
use rota_api::{ConnectionSpec, Definition, McpServer, Reason, ReasonCode, SecretSource};
use rota_secrets::{Mask, Secret};

use super::{absolute, connection, grants, logins, sources, template};
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::secrets;

/// It holds values, so it has no `Debug`.
#[derive(Default, Clone)]
pub struct Loan {
    pub variables: BTreeMap<String, String>,
    /// Inherited variables that no run or chat may keep, since they are secrets' sources.
    pub withheld: Vec<String>,
    /// Files that are secrets' sources.
    pub hidden: Vec<PathBuf>,
    /// Readable, even where the sandbox would hide them.
    pub paths: Vec<PathBuf>,
    pub mcp: Vec<LentServer>,
    pub mask: Mask,
    /// For the transcript: a sentence on each thing that the run goes without.
    pub notes: Vec<String>,
}

#[derive(Clone)]
pub enum LentServer {
    Http { name: String, url: String, headers: BTreeMap<String, String> },
    Stdio { name: String, command: Vec<String>, env: BTreeMap<String, String> },
}

#[derive(Debug)]
pub enum Unlent {
    /// Signing in mends it, so the run can wait.
    SignedOut {
        connection: String,
        reason: Reason,
    },
    Failed(Reason),
}

impl From<Error> for Unlent {
    fn from(error: Error) -> Self {
        Self::Failed(error.into_reason(ReasonCode::Secret))
    }
}

/// For a definition that names nothing, this is two reads of the store.
pub async fn lend(core: &Core, definition: &Definition, from_outside_text: bool) -> Result<Loan, Unlent> {
    let grants = core.store.read(|db| grants::of(db, definition, from_outside_text))?;
    let mut loan = Loan::of_nothing(core)?;
    let note = |what| {
        format!("Outside text started this run, so it goes without {what}, which is not marked for that.")
    };
    loan.notes = grants.kept_back.iter().map(note).collect();

    let mut values = BTreeMap::new();
    for (name, secret) in &grants.secrets {
        values.insert(name.as_str(), sources::read(core, secret).await?);
    }
    for name in &grants.exported {
        loan.set(name, values[name.as_str()].expose())?;
    }
    let mut tokens = Vec::new();
    for spec in &grants.connections {
        loan.open(core, spec, &values)?;
        let Some(login) = &spec.login else { continue };
        let session = logins::session(core, &spec.name, login).await?;
        for (name, token) in session.tokens {
            loan.set(name, token.expose())?;
            tokens.push(token);
        }
        session.settings.iter().try_for_each(|(name, value)| loan.set(name, value))?;
        loan.withheld.extend(session.rivals.iter().map(ToString::to_string));
    }
    loan.mask = Mask::new(values.values().chain(&tokens));
    Ok(loan)
}

impl Loan {
    /// For a chat or a side call, which borrows nothing but must not find the secrets' sources either.
    pub fn of_nothing(core: &Core) -> Result<Self> {
        let mut loan = Self::default();
        for secret in core.store.read(secrets::list)? {
            match secret.source {
                SecretSource::Keyring => {}
                SecretSource::Variable { name } => loan.withheld.push(name),
                SecretSource::File { path } => loan.hidden.push(absolute(core, &path)?),
            }
        }
        Ok(loan)
    }

    /// Takes away before it gives, since a secret may have the name of the variable that it comes from.
    pub fn apply_to(&self, inherited: &mut Environment) {
        inherited.retain(|name, _| !self.withheld.contains(name));
        inherited.extend(self.variables.clone());
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match self.variables.insert(name.into(), value.into()) {
            Some(other) if other != value => Err(clash(format!("set the variable {name}"))),
            _ => Ok(()),
        }
    }

    /// Adds a connection's paths and servers.
    fn open(&mut self, core: &Core, spec: &ConnectionSpec, values: &BTreeMap<&str, Secret>) -> Result<()> {
        for path in &spec.paths {
            // Again, since a link may lead elsewhere by now.
            connection::check_path(core, path)?;
            let granted = absolute(core, path)?;
            if !granted.exists() {
                let message = format!("The connection {} names {path}, which does not exist.", spec.name);
                return Err(Error::unavailable(message, Some("Create it, or change the connection.".into())));
            }
            self.paths.push(granted);
        }
        for server in &spec.servers {
            if self.mcp.iter().any(|other| other.name() == server.name()) {
                return Err(clash(format!("have an MCP server named {}", server.name())));
            }
            self.mcp.push(LentServer::of(server.clone(), values)?);
        }
        Ok(())
    }
}

impl LentServer {
    pub fn name(&self) -> &str {
        let (Self::Stdio { name, .. } | Self::Http { name, .. }) = self;
        name
    }

    fn of(server: McpServer, values: &BTreeMap<&str, Secret>) -> Result<Self> {
        let filled = |mut templates: BTreeMap<String, String>| {
            templates
                .values_mut()
                .for_each(|text| *text = template::fill(text, |name| values[name].expose()));
            templates
        };
        match server {
            McpServer::Stdio { name, command, env } => Ok(Self::Stdio { name, command, env: filled(env) }),
            McpServer::Http { name, url, headers } => {
                let headers = filled(headers);
                if let Some((key, _)) = headers.iter().find(|(_, value)| value.contains(char::is_control)) {
                    let message = format!("The header {key} of the server {name} would hold a line break.");
                    return Err(Error::unavailable(message, Some("Set its secret to one line.".into())));
                }
                Ok(Self::Http { name, url, headers })
            }
        }
    }
}

fn clash(what: String) -> Error {
    let message = format!("Two of the automation's secrets and connections {what}.");
    Error::unavailable(message, Some("Keep only one of them.".into()))
}
