//! Keeps out other users of the machine, and pages from other sites in the user's own browser.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use rota_api::{Actor, ApiError, ErrorCode};
use rota_engine::{Caller, Engine};

use super::refusal::Refusal;
use crate::surface::{CLIENT_HEADER, Surface};
use crate::token::Token;

/// Dialogs and menus add style elements as they open. Nothing else may be inline, or come from elsewhere.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; font-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// Leaves the [`Caller`] in the request.
pub async fn require_token(
    State((owners, engine)): State<(Token, Engine)>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let offered = text(&request, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
    let caller = match offered.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, token)) if owners.matches(token) => {
            let client = text(&request, CLIENT_HEADER).and_then(Surface::named);
            Some(Caller::trusted(client.map_or(Actor::OwnerToken, Surface::actor)))
        }
        Some((_, token)) => engine.holder_of(token)?,
        None => None,
    };
    if let Some(caller) = caller {
        request.extensions_mut().insert(caller);
        return Ok(next.run(request).await);
    }
    Err(ApiError::new(ErrorCode::Unauthorized, "The token is missing or wrong.")
        .hint(
            "Open the address that `rota serve` prints, or send the data folder's `token` as a bearer token.",
        )
        .into())
}

/// Any port passes, so that an SSH tunnel works: it is the name that gives DNS rebinding away.
pub async fn require_same_origin(request: Request, next: Next) -> Result<Response, Refusal> {
    let host = text(&request, header::HOST).unwrap_or_default();
    let is_loopback = |authority: Authority| ["127.0.0.1", "localhost", "[::1]"].contains(&authority.host());
    if host.contains('@') || !host.parse().is_ok_and(is_loopback) {
        return Err(forbidden("Rota answers only to the names 127.0.0.1 and localhost."));
    }
    if request.headers().get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}")) {
        return Err(forbidden("Rota does not answer pages from other sites."));
    }
    Ok(next.run(request).await)
}

pub async fn restrict(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn text(request: &Request, name: HeaderName) -> Option<&str> {
    request.headers().get(name)?.to_str().ok()
}

fn forbidden(message: &str) -> Refusal {
    Refusal(StatusCode::FORBIDDEN, ApiError::new(ErrorCode::Unauthorized, message))
}
