//! Who is asking. It goes with the task that serves the request, so no signature has to carry it.

use rota_api::{Actor, ApiError, ErrorCode, TokenRole};

tokio::task_local! {
    static PRESENT: Caller;
}

#[derive(Debug, Clone)]
pub struct Caller {
    pub(crate) actor: Actor,
    pub(crate) role: TokenRole,
    /// Of the issued token that it showed.
    pub(crate) token_hash: Option<String>,
}

impl Caller {
    /// One that no role limits.
    pub fn trusted(actor: Actor) -> Self {
        Self { actor, role: TokenRole::Admin, token_hash: None }
    }

    /// Tasks that `work` spawns are Rota's own.
    pub(crate) async fn acts<T>(self, work: impl Future<Output = T>) -> T {
        PRESENT.scope(self, work).await
    }
}

/// Outside any request, Rota itself is acting.
pub fn present() -> Caller {
    PRESENT.try_with(Caller::clone).unwrap_or(Caller::trusted(Actor::Rota))
}

/// `action` goes on from "It may not".
pub fn require(needed: TokenRole, action: impl std::fmt::Display) -> Result<(), ApiError> {
    let held = present().role;
    if held >= needed {
        return Ok(());
    }
    let (held, needed) = (crate::text::word(held), crate::text::word(needed));
    Err(ApiError::new(ErrorCode::Forbidden, format!("A {held} token may not {action}."))
        .hint(format!("Use a token whose role is {needed}.")))
}
