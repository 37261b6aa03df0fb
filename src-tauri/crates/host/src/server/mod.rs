//! The HTTP server on loopback: the API under `/api`, and the UI everywhere else.

mod api;
mod gate;
mod guard;
mod pages;
mod refusal;

use std::net::SocketAddr;
use std::time::Duration;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use rota_engine::Engine;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::gate::Gate;
use crate::token::Token;

/// How long replies that are under way get to arrive when the server stops.
const LAST_REPLIES: Duration = Duration::from_secs(2);

pub struct Server {
    pub address: SocketAddr,
    pub gate: Gate,
    token: Token,
    stopping: CancellationToken,
    task: TaskTracker,
}

#[derive(Clone)]
struct Shared {
    engine: Engine,
    gate: Gate,
    stopping: CancellationToken,
}

impl Server {
    pub fn start(listener: TcpListener, engine: Engine, token: Token) -> std::io::Result<Self> {
        let address = listener.local_addr()?;
        let (gate, stopping) = (Gate::default(), CancellationToken::new());
        let api = api::routes()
            .with_state(Shared { engine: engine.clone(), gate: gate.clone(), stopping: stopping.clone() })
            .layer(middleware::from_fn_with_state((token.clone(), engine), guard::require_token));
        let router = Router::new()
            .nest("/api", api)
            .fallback_service(get(pages::serve))
            .layer(middleware::from_fn(guard::require_same_origin))
            .layer(middleware::map_response(guard::restrict));

        // Events are small writes, which would otherwise wait for each other's acknowledgement.
        let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
        let serving =
            axum::serve(listener, router).with_graceful_shutdown(stopping.clone().cancelled_owned());
        let task = TaskTracker::new();
        task.spawn(serving.into_future());
        task.close();
        Ok(Self { address, gate, token, stopping, task })
    }

    /// The token is in the fragment, which a browser never sends or logs.
    pub fn url(&self) -> String {
        format!("http://{}/#token={}", self.address, self.token.as_str())
    }

    pub async fn stop(&self) {
        self.stopping.cancel();
        if tokio::time::timeout(LAST_REPLIES, self.task.wait()).await.is_err() {
            tracing::warn!("left with a request unanswered");
        }
    }
}
