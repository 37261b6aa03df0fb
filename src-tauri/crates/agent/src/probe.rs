//! Asks an agent what it offers, without calling a model.

use crate::process::private_folder;
use crate::session::Handshake;
use crate::{
    Access, Agent, AgentError, AgentErrorKind, Environment, LaunchError, Launcher, Offer, SessionRequest,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    /// Whether the agent has credentials. `None`: it cannot be told without calling a model.
    pub signed_in: Option<bool>,
    pub version: Option<String>,
    pub offer: Offer,
}

/// Opens a throwaway session in an empty folder, and sends no prompt.
pub async fn probe(launcher: &Launcher, agent: &Agent, env: &Environment) -> Result<Probe, AgentError> {
    let folder = private_folder().map_err(LaunchError::from)?;
    let request = SessionRequest::new(folder.path().to_owned(), env.clone(), Access::Ask);
    let handshake = Handshake::start(launcher, agent, &request).await?;
    let version = handshake.version();
    match handshake.into_session(&request).await {
        Ok(mut session) => {
            let signed_in = session.signed_in().await;
            session.close().await;
            Ok(Probe { signed_in, version, offer: session.offer().clone() })
        }
        Err(error) if error.kind == AgentErrorKind::Auth => {
            Ok(Probe { signed_in: Some(false), version, offer: Offer::default() })
        }
        Err(error) => Err(error),
    }
}
