//! The OS keyring, within a time limit.

use std::path::Path;
use std::time::Duration;

use keyring::{Entry, Error};
use tokio::sync::{Semaphore, oneshot};

use crate::Secret;

/// Long enough to type a password into the system's dialog.
const DEADLINE: Duration = Duration::from_secs(20);

/// A call that waits on a dialog cannot be taken back, so this keeps a night of runs from piling them up.
static CALLS: Semaphore = Semaphore::const_new(4);

#[derive(Debug, thiserror::Error)]
pub enum KeyringError {
    #[error("No keyring answers on this computer ({0}).")]
    Missing(String),
    #[error("The keyring is locked, or none has been created yet.")]
    Locked,
    #[error("The keyring did not answer within {} seconds. It may be waiting for its password.", DEADLINE.as_secs())]
    Silent,
    #[error("The keyring failed ({0}).")]
    Failed(String),
}

impl KeyringError {
    pub fn remedy(&self) -> String {
        let mend = match self {
            Self::Missing(_) => {
                "Start Rota in a desktop session that has one, such as GNOME Keyring or KWallet."
            }
            Self::Locked | Self::Silent => {
                "Unlock it, by logging in to the desktop or in its password manager."
            }
            Self::Failed(_) => "Check it in the system's password manager.",
        };
        format!(
            "{mend} Or keep the value elsewhere: `rota secret set NAME --from-env VARIABLE` or `--from-file PATH`."
        )
    }
}

impl From<Error> for KeyringError {
    fn from(error: Error) -> Self {
        match error {
            Error::NoStorageAccess(_) => Self::Locked,
            Error::PlatformFailure(cause) => Self::Failed(cause.to_string()),
            other => Self::Failed(other.to_string()),
        }
    }
}

/// The entries of one data folder.
pub struct Keyring {
    service: String,
}

impl Keyring {
    pub fn of(data_folder: &Path) -> Self {
        let folder = data_folder.canonicalize().unwrap_or_else(|_| data_folder.to_owned());
        Self { service: format!("rota:{}", folder.display()) }
    }

    /// Whether one answers. Only reading or writing an entry shows whether it is locked.
    pub async fn reach(&self) -> Result<(), KeyringError> {
        self.with_entry("none", |_, _| Ok(())).await
    }

    pub async fn get(&self, name: &str) -> Result<Option<Secret>, KeyringError> {
        let text = self.with_entry(name, |entry, _| unless_absent(entry.get_password())).await?;
        text.map(Secret::new).transpose().map_err(|unfit| KeyringError::Failed(format!("the value {unfit}")))
    }

    pub async fn set(&self, name: &str, secret: &Secret) -> Result<(), KeyringError> {
        let secret = secret.clone();
        self.change(name, move |entry| entry.set_password(secret.expose())).await
    }

    pub async fn remove(&self, name: &str) -> Result<(), KeyringError> {
        self.change(name, |entry| unless_absent(entry.delete_credential()).map(drop)).await
    }

    /// Reads first, so that a dialog which is answered too late changes no value that is in use.
    async fn change(
        &self,
        name: &str,
        change: impl FnOnce(&Entry) -> keyring::Result<()> + Send + 'static,
    ) -> Result<(), KeyringError> {
        self.with_entry(name, |entry, is_awaited| {
            unless_absent(entry.get_secret())?;
            if is_awaited() { change(entry) } else { Ok(()) }
        })
        .await
    }

    async fn with_entry<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce(&Entry, &dyn Fn() -> bool) -> keyring::Result<T> + Send + 'static,
    ) -> Result<T, KeyringError> {
        let (service, name) = (self.service.clone(), name.to_owned());
        let call = async {
            let permit = CALLS.acquire().await.expect("the semaphore is never closed");
            let (answer, answered) = oneshot::channel();
            // A thread of its own, since the runtime would wait for a blocking task when Rota quits.
            std::thread::spawn(move || {
                let _permit = permit;
                let result =
                    open(&service, &name).and_then(|entry| Ok(work(&entry, &|| !answer.is_closed())?));
                let _ = answer.send(result);
            });
            answered.await.unwrap_or_else(|_| Err(KeyringError::Failed("the call broke off".into())))
        };
        tokio::time::timeout(DEADLINE, call).await.unwrap_or(Err(KeyringError::Silent))
    }
}

fn unless_absent<T>(result: keyring::Result<T>) -> keyring::Result<Option<T>> {
    match result {
        Err(Error::NoEntry) => Ok(None),
        other => other.map(Some),
    }
}

/// Connects anew each time. `Entry::new` would remember for good that the service was not up yet at login.
#[cfg(target_os = "linux")]
fn open(service: &str, name: &str) -> Result<Entry, KeyringError> {
    use keyring_core::api::CredentialStoreApi;
    let store = zbus_secret_service_keyring_store::Store::new().map_err(|error| match error {
        Error::PlatformFailure(cause) => KeyringError::Missing(cause.to_string()),
        other => other.into(),
    })?;
    Ok(Entry { inner: store.build(service, name, None)? })
}

#[cfg(not(target_os = "linux"))]
fn open(service: &str, name: &str) -> Result<Entry, KeyringError> {
    Entry::store_status().as_ref().map_err(|error| KeyringError::Missing(error.to_string()))?;
    Ok(Entry::new(service, name)?)
}
