//! Sets a session's mode, model and options. Agents reset them on resuming, so this always runs.

use serde_json::{Value, json};

use super::offer::not_offered;
use super::{Access, Handshake, Offer, SessionRequest};
use crate::{AgentError, AgentErrorKind};

impl Handshake {
    pub(super) async fn configure(
        &mut self,
        session: &str,
        opened: &Value,
        request: &SessionRequest,
    ) -> Result<Offer, AgentError> {
        let mut offer = Offer::default();
        let model_option = offer.absorb(opened);
        // The model comes first, because the options on offer depend on it.
        if let Some(model) = &request.model {
            self.set_model(session, model, model_option, &mut offer).await?;
        }
        for (id, value) in &request.options {
            self.set_option(session, id, value, &mut offer).await?;
        }
        // The mode comes last, so that nothing above can change it.
        self.set_mode(session, request.access).await?;
        Ok(offer)
    }

    async fn set_model(
        &mut self,
        session: &str,
        model: &String,
        option: Option<String>,
        offer: &mut Offer,
    ) -> Result<(), AgentError> {
        if offer.model.as_ref() == Some(model) {
            return Ok(());
        }
        // Gemini would accept any name.
        let ids = offer.models.iter().map(|choice| &choice.id);
        if !ids.clone().any(|id| id == model) {
            return Err(not_offered(self.label(), &format!("model `{model}`"), ids));
        }
        let answer = match option {
            Some(option) => self.select(session, &option, model).await?,
            None => self.call("session/set_model", json!({"sessionId": session, "modelId": model})).await?,
        };
        offer.model = Some(model.clone());
        offer.absorb(&answer);
        self.confirm(model, offer.model.as_ref())
    }

    async fn set_option(
        &mut self,
        session: &str,
        id: &str,
        value: &String,
        offer: &mut Offer,
    ) -> Result<(), AgentError> {
        let Some(option) = offer.options.iter_mut().find(|option| option.id == id) else {
            return Err(not_offered(
                self.label(),
                &format!("option `{id}`"),
                offer.options.iter().map(|o| &o.id),
            ));
        };
        let ids = option.choices.iter().map(|choice| &choice.id);
        if !ids.clone().any(|id| id == value) {
            return Err(not_offered(self.label(), &format!("value `{value}` for `{id}`"), ids));
        }
        option.current = value.clone();
        offer.absorb(&self.select(session, id, value).await?);
        self.confirm(value, offer.options.iter().find(|option| option.id == id).map(|option| &option.current))
    }

    async fn select(&mut self, session: &str, option: &str, value: &str) -> Result<Value, AgentError> {
        self.call(
            "session/set_config_option",
            json!({"sessionId": session, "configId": option, "value": value}),
        )
        .await
    }

    fn confirm(&self, wanted: &String, current: Option<&String>) -> Result<(), AgentError> {
        match current.filter(|current| *current != wanted) {
            Some(other) => {
                Err(AgentError::other(format!("{} chose `{other}` instead of `{wanted}`", self.label())))
            }
            None => Ok(()),
        }
    }

    async fn set_mode(&mut self, session: &str, access: Access) -> Result<(), AgentError> {
        let quirks = self.link.speaker.quirks();
        let mut result = Ok(());
        for mode in if access == Access::Ask { quirks.ask_modes } else { quirks.full_modes } {
            match self.call("session/set_mode", json!({"sessionId": session, "modeId": mode})).await {
                Err(error) if !self.broken && error.kind == AgentErrorKind::Other => {
                    result = Err(AgentError::other(format!("Cannot set the mode `{mode}`. {error}")));
                }
                answer => return answer.map(drop),
            }
        }
        result
    }
}
