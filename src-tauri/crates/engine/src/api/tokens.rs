//! The `tokens.*` calls.

use std::sync::Arc;

use rota_api::{ApiError, IssueToken, IssuedToken, ListTokens, RevokeToken, TokenInfo};

use super::one_line_name;
use crate::engine::Core;
use crate::error::Result;
use crate::{audit, clock, store, text, tokens};

pub async fn list(core: &Arc<Core>, _: ListTokens) -> Result<Vec<TokenInfo>> {
    core.store.read(store::tokens::list)
}

pub async fn issue(core: &Arc<Core>, request: IssueToken) -> Result<IssuedToken> {
    let name = one_line_name("name", &request.name)?;
    let info = TokenInfo { name: name.clone(), role: request.role, created_at: clock::now() };
    let token = tokens::random()?;
    core.store.write(|tx| {
        if !store::tokens::add(tx, &info, &tokens::hash(&token))? {
            return Err(ApiError::conflict(format!("There is already a token named “{name}”."))
                .hint("Choose another name, or revoke that one first.")
                .field("name")
                .into());
        }
        audit::record(tx, format!("Issued the {} token “{name}”", text::word(info.role)), None)
    })?;
    Ok(IssuedToken { info, token })
}

pub async fn revoke(core: &Arc<Core>, request: RevokeToken) -> Result<()> {
    let name = one_line_name("name", &request.name)?;
    core.store.write(|tx| {
        if !store::tokens::remove(tx, &name)? {
            let message = format!("There is no token named “{name}”.");
            return Err(ApiError::not_found(message).hint("`rota token list` shows their names.").into());
        }
        audit::record(tx, format!("Revoked the token “{name}”"), None)
    })
}
