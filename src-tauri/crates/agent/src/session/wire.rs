//! The JSON-RPC connection to an agent.
//!
//! Incoming messages are read as plain JSON: agents add fields and kinds of their own, and one that
//! the schema does not know must not cost the rest of the message.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use agent_client_protocol::v1::{ConnectionTo, Responder};
use agent_client_protocol::{
    Agent, Client, Error, Lines, UntypedMessage, on_receive_notification, on_receive_request,
};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio_util::task::AbortOnDropHandle;

use super::diagnostics::Diagnostics;
use super::lines::MessageLines;
use super::tool_call::items;

/// With this many messages waiting, the agent's output is not read further.
const BACKLOG: usize = 256;

pub(super) enum Incoming {
    Update(Value),
    Permission { call: Value, verdict: oneshot::Sender<bool> },
    Answer(Result<Value, Error>),
}

/// Passes on what arrives during a turn. Anything else, such as replayed history, is dropped.
#[derive(Clone)]
struct Inbox {
    sender: mpsc::Sender<Incoming>,
    in_turn: Arc<AtomicBool>,
    cancelled: Arc<Notify>,
    signed_in: watch::Sender<Option<bool>>,
}

impl Inbox {
    async fn deliver(&self, message: Incoming) {
        if self.in_turn.load(Ordering::SeqCst) {
            let _ = self.sender.send(message).await;
        }
    }

    async fn notification(&self, mut message: UntypedMessage) {
        if let ("session/update", Some(update)) = (message.method.as_str(), message.params.get_mut("update"))
        {
            self.deliver(Incoming::Update(update.take())).await;
        } else if message.method == "_auth/status_update" {
            self.signed_in
                .send_replace(message.params["authStatus"]["kind"].as_str().map(|kind| kind != "none"));
        }
    }

    async fn request(
        &self,
        message: UntypedMessage,
        responder: Responder,
        cx: ConnectionTo<Agent>,
    ) -> Result<(), Error> {
        if message.method != "session/request_permission" {
            return responder.respond_with_error(Error::method_not_found());
        }
        let (verdict, decided) = oneshot::channel();
        let cancelled = self.cancelled.clone().notified_owned();
        self.deliver(Incoming::Permission { call: message.params["toolCall"].clone(), verdict }).await;
        cx.spawn(async move {
            let kind = tokio::select! {
                biased;
                () = cancelled => None,
                allowed = decided => Some(if allowed == Ok(true) { "allow_once" } else { "reject_once" }),
            };
            let option = kind.and_then(|kind| items(&message.params["options"]).find(|o| o["kind"] == kind));
            responder.respond(match option {
                Some(option) => json!({"outcome": {"outcome": "selected", "optionId": option["optionId"]}}),
                None => json!({"outcome": {"outcome": "cancelled"}}),
            })
        })
    }
}

pub(super) struct Wire {
    cx: ConnectionTo<Agent>,
    inbox: Inbox,
    incoming: mpsc::Receiver<Incoming>,
    driver: AbortOnDropHandle<()>,
}

impl Wire {
    pub async fn connect(
        input: impl AsyncWrite + Unpin + Send + 'static,
        output: impl AsyncRead + Unpin + Send + 'static,
        diagnostics: Diagnostics,
    ) -> Option<Wire> {
        let (sender, incoming) = mpsc::channel(BACKLOG);
        let inbox = Inbox {
            sender,
            in_turn: Arc::default(),
            cancelled: Arc::default(),
            signed_in: watch::Sender::new(None),
        };
        let outgoing = futures::sink::unfold(input, |mut input, line: String| async move {
            // An agent that has died shows by the end of its output, after its last messages.
            let _ = input.write_all(format!("{line}\n").as_bytes()).await;
            Ok::<_, io::Error>(input)
        });
        let reader = (MessageLines::new(output, diagnostics), inbox.sender.clone());
        let lines = futures::stream::unfold(reader, |(mut lines, room)| async move {
            drop(room.reserve().await);
            Some((Ok(lines.next().await?), (lines, room)))
        });
        let (connected, connection) = oneshot::channel();
        let (notifications, requests) = (inbox.clone(), inbox.clone());
        let client = Client
            .v1()
            .on_receive_notification(
                async move |message: UntypedMessage, _cx| {
                    notifications.notification(message).await;
                    Ok(())
                },
                on_receive_notification!(),
            )
            .on_receive_request(
                async move |message: UntypedMessage, responder, cx| {
                    requests.request(message, responder, cx).await
                },
                on_receive_request!(),
            )
            .connect_with(Lines::new(outgoing, lines), async move |cx: ConnectionTo<Agent>| {
                let _ = connected.send(cx);
                std::future::pending::<Result<(), Error>>().await
            });
        let driver = AbortOnDropHandle::new(tokio::spawn(async move { drop(client.await) }));
        Some(Wire { cx: connection.await.ok()?, inbox, incoming, driver })
    }

    pub async fn call(&self, method: &str, params: Value) -> Result<Value, Error> {
        self.cx.send_request(UntypedMessage { method: method.into(), params }).block_task().await
    }

    /// The answer arrives through `receive`, in order with the turn's updates.
    pub fn prompt(&self, session: &str, text: &str) {
        let params = json!({"sessionId": session, "prompt": [{"type": "text", "text": text}]});
        let inbox = self.inbox.clone();
        inbox.in_turn.store(true, Ordering::SeqCst);
        let request = self.cx.prepare_request(UntypedMessage { method: "session/prompt".into(), params });
        // This fails only on a connection that has ended, which `receive` reports.
        let _ = request.on_receiving_result(move |answer| async move {
            inbox.in_turn.store(false, Ordering::SeqCst);
            let _ = inbox.sender.send(Incoming::Answer(answer)).await;
            Ok(())
        });
    }

    pub fn cancel(&self, session: &str) {
        let params = json!({"sessionId": session});
        let _ = self.cx.send_notification(UntypedMessage { method: "session/cancel".into(), params });
        self.inbox.cancelled.notify_waiters();
    }

    /// `None` once the connection has ended. Cancel-safe.
    pub async fn receive(&mut self) -> Option<Incoming> {
        tokio::select! {
            biased;
            message = self.incoming.recv() => message,
            _ = self.cx.terminated() => None,
        }
    }

    /// Waits for the agent to say whether it has credentials. Only some agents ever do.
    pub async fn reported_sign_in(&self) -> Option<bool> {
        *self.inbox.signed_in.subscribe().wait_for(Option::is_some).await.ok()?
    }

    /// Closes the agent's input, which asks it to exit.
    pub fn hang_up(&self) {
        self.driver.abort();
    }
}
