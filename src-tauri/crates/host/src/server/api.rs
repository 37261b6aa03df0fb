//! The API's routes: calls, the event stream, and the hold that attached commands keep.

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::response::sse::{self, Sse};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use futures::{Stream, StreamExt, stream};
use rota_api::{ApiError, ErrorCode};
use rota_engine::Caller;
use serde_json::{Value, json};

use super::Shared;
use super::gate::Pass;
use super::refusal::Refusal;
use crate::events;

const BODY_MEBIBYTES: usize = 8;
const USAGE: &str = "Use POST /api/<method> or GET /api/events.";

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/events", get(events))
        .route("/hold", get(hold))
        .route("/{method}", post(call))
        .method_not_allowed_fallback(async || {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, ApiError::invalid(USAGE))
        })
        .fallback(async || Refusal::from(ApiError::not_found(USAGE)))
        .layer(DefaultBodyLimit::max(BODY_MEBIBYTES << 20))
}

async fn call(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
    method: Result<Path<String>, PathRejection>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Json<Value>, Refusal> {
    let Path(method) = method.map_err(|_| ApiError::not_found(USAGE))?;
    let request = read_request(body)?;
    let pass = admit(&shared)?;
    // A task of its own, so that a client that goes away cannot leave the call half done.
    let reply = tokio::spawn(async move {
        let _pass = pass;
        shared.engine.call(caller, &method, request).await
    });
    let reply = reply.await.map_err(|error| {
        tracing::error!(%error, "a call broke off");
        ApiError::new(ErrorCode::Internal, format!("The call broke off: {error}."))
    })?;
    Ok(Json(reply?))
}

fn read_request(body: Result<Bytes, BytesRejection>) -> Result<Value, Refusal> {
    let body = body.map_err(|rejection| {
        let message = match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => format!("The request is larger than {BODY_MEBIBYTES} MiB."),
            _ => rejection.body_text(),
        };
        Refusal(rejection.status(), ApiError::invalid(message))
    })?;
    if body.is_empty() {
        return Ok(json!({}));
    }
    serde_json::from_slice(&body)
        .map_err(|error| ApiError::invalid(format!("The request is not JSON: {error}.")).into())
}

async fn events(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
) -> Result<Response, Refusal> {
    // A listener is refused by a host that is leaving, but does not keep one from leaving.
    admit(&shared)?;
    let events = events::of_engine(&shared.engine).map(|event| sse::Event::default().json_data(event));
    Ok(until_stopped(shared, caller, events))
}

async fn hold(
    State(shared): State<Shared>,
    Extension(caller): Extension<Caller>,
) -> Result<Response, Refusal> {
    let pass = admit(&shared)?;
    let silence = stream::once(async move {
        let _pass = pass;
        std::future::pending().await
    });
    Ok(until_stopped(shared, caller, silence))
}

/// It opens with a comment, which tells the client that it is subscribed. Loopback needs no keep-alive.
fn until_stopped(
    shared: Shared,
    caller: Caller,
    events: impl Stream<Item = Result<sse::Event, axum::Error>> + Send + 'static,
) -> Response {
    let opening = stream::iter([Ok(sse::Event::default().comment("open"))]);
    let end = async move { shared.stopping.run_until_cancelled(shared.engine.revoked(&caller)).await };
    Sse::new(opening.chain(events).take_until(end)).into_response()
}

fn admit(shared: &Shared) -> Result<Pass, ApiError> {
    shared.gate.admit().ok_or_else(|| {
        ApiError::new(ErrorCode::Unavailable, "The host is shutting down.")
            .hint("Nothing was done. Try again.")
    })
}
