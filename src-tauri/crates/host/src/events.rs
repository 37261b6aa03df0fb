//! The engine's events as one kind of stream, whichever process the engine is in.

use futures::stream::{self, BoxStream, StreamExt};
use rota_api::Event;
use rota_engine::Engine;
use tokio::sync::broadcast::error::RecvError;

/// Holds every event since it was made, or `Resync` for those that a slow reader missed.
/// It ends when the host goes away.
pub type Events = BoxStream<'static, Event>;

pub(crate) fn of_engine(engine: &Engine) -> Events {
    stream::unfold(engine.subscribe(), async |mut receiver| match receiver.recv().await {
        Ok(event) => Some((event, receiver)),
        // Reading everything again makes the backlog worthless.
        Err(RecvError::Lagged(_)) => Some((Event::Resync, receiver.resubscribe())),
        Err(RecvError::Closed) => None,
    })
    .boxed()
}
