//! Reads a secret's value from wherever it is kept.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use rota_api::{Finding, Health, SecretSource};
use rota_secrets::{Keyring, KeyringError, LONGEST_BYTES, Secret, Unfit};

use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::secrets::{self, SecretRecord};

impl From<KeyringError> for Error {
    fn from(error: KeyringError) -> Self {
        Self::unavailable(&error, Some(error.remedy()))
    }
}

pub fn keyring(core: &Core) -> Keyring {
    Keyring::of(&core.data_folder)
}

pub async fn read(core: &Core, secret: &SecretRecord) -> Result<Secret> {
    let name = &secret.name;
    let unreadable = |cause: String, hint: &str| {
        Error::unavailable(format!("The secret {name} cannot be read. {cause}"), Some(hint.into()))
    };
    let set_again = &format!("Set it again with `rota secret set {name}`.");
    let unfit = |unfit: Unfit| unreadable(format!("Its value {unfit}."), set_again);
    match &secret.source {
        SecretSource::Keyring => match keyring(core).get(name).await {
            Ok(Some(value)) => Ok(value),
            Ok(None) => {
                Err(unreadable("The keyring does not hold it for this data folder.".into(), set_again))
            }
            Err(error) => Err(unreadable(error.to_string(), &error.remedy())),
        },
        SecretSource::Variable { name } => match core.inherited(name) {
            Some(value) => Secret::new(value).map_err(unfit),
            None => Err(unreadable(
                format!("Rota was started without the variable {name}."),
                "Set it where Rota is started, and start Rota again.",
            )),
        },
        SecretSource::File { path } => match content(&super::absolute(core, path)?) {
            Ok(bytes) => Secret::from_content(&bytes).map_err(unfit),
            Err(error) => Err(unreadable(format!("{path}: {error}."), "Put the value in that file.")),
        },
    }
}

/// Opening a pipe could wait for ever.
fn content(path: &Path) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(LONGEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The keyring's health, then each reference that gives no value.
pub async fn diagnose(core: &Core) -> Result<Vec<Finding>> {
    let (kept, references): (Vec<_>, Vec<_>) = core
        .store
        .read(secrets::list)?
        .into_iter()
        .partition(|secret| secret.source == SecretSource::Keyring);
    let fault = |subject: &str, health, Error(error)| Finding {
        subject: subject.into(),
        health,
        detail: error.message,
        remedy: error.hint,
    };
    let mut findings = vec![match try_keyring(core, &kept).await {
        Ok(detail) => Finding { subject: "Keyring".into(), health: Health::Ok, detail, remedy: None },
        // Nobody needs a keyring until a secret is kept in it.
        Err(error) => {
            fault("Keyring", if kept.is_empty() { Health::Warning } else { Health::Problem }, error)
        }
    }];
    for secret in references {
        findings
            .extend(read(core, &secret).await.err().map(|error| fault("Secrets", Health::Problem, error)));
    }
    Ok(findings)
}

async fn try_keyring(core: &Core, kept: &[SecretRecord]) -> Result<String> {
    if kept.is_empty() {
        keyring(core).reach().await?;
        return Ok("It answers, and holds no secret of Rota's yet.".into());
    }
    for secret in kept {
        read(core, secret).await?;
    }
    Ok(format!("Unlocked. Secrets read from it: {}.", kept.len()))
}
