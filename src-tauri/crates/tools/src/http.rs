//! One turn's own MCP server. Its port and token end with the turn.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use subtle::ConstantTimeEq;
use tokio::net::TcpListener;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::server::{Backend, Server};

const LARGEST_REQUEST: usize = 2 << 20;

/// Dropping it closes the server.
pub struct Endpoint {
    pub url: String,
    pub token: String,
    _open: DropGuard,
}

#[derive(Clone)]
struct Door {
    authorization: String,
    closed: CancellationToken,
}

impl Endpoint {
    pub async fn open<B: Backend>(backend: Arc<B>) -> io::Result<Self> {
        let token = format!("{:016x}{:016x}", random()?, random()?);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let url = format!("http://{}/mcp", listener.local_addr()?);
        let closed = CancellationToken::new();
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(LARGEST_REQUEST)
            .with_cancellation_token(closed.clone());
        let sessions = Arc::new(NeverSessionManager::default());
        let service = StreamableHttpService::new(move || Ok(Server(backend.clone())), sessions, config);
        let door = Door { authorization: format!("Bearer {token}"), closed: closed.clone() };
        let routes = Router::new()
            .route_service("/mcp", service)
            .route_layer(middleware::from_fn_with_state(door, admit));
        tokio::spawn(
            axum::serve(listener, routes)
                .with_graceful_shutdown(closed.clone().cancelled_owned())
                .into_future(),
        );
        Ok(Self { url, token, _open: closed.drop_guard() })
    }
}

fn random() -> io::Result<u64> {
    getrandom::u64().map_err(|error| io::Error::other(error.to_string()))
}

async fn admit(State(door): State<Door>, request: Request, next: Next) -> Response {
    let offered = request.headers().get(header::AUTHORIZATION).map_or(&[][..], |value| value.as_bytes());
    if door.closed.is_cancelled() || !bool::from(offered.ct_eq(door.authorization.as_bytes())) {
        return StatusCode::UNAUTHORIZED.into_response();
    }
    next.run(request).await
}
