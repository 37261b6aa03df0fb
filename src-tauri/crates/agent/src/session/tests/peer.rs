//! The agent's end of an in-process connection, which a test plays step by step.

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Lines, duplex};

use crate::catalog::Setup;
use crate::session::diagnostics::Diagnostics;
use crate::session::link::Link;
use crate::session::wire::Wire;
use crate::session::{Access, Handshake, Session, SessionRequest};
use crate::{AgentError, Environment};

pub struct Peer {
    input: Lines<BufReader<DuplexStream>>,
    output: DuplexStream,
}

pub fn request(access: Access) -> SessionRequest {
    SessionRequest::new("/wt".into(), Environment::new(), access)
}

/// Opens a session while `play` acts the agent from the answer to `initialize` on.
pub async fn open(
    agent: &str,
    request: SessionRequest,
    capabilities: Value,
    play: impl AsyncFnOnce(&mut Peer),
) -> (Result<Session, AgentError>, Peer) {
    let ((ours_in, input), (output, ours_out)) = (duplex(1 << 16), duplex(1 << 16));
    let mut peer = Peer { input: BufReader::new(input).lines(), output };
    let (speaker, diagnostics, mut setup) = (super::speaker(agent), Diagnostics::default(), Setup::default());
    (speaker.quirks().prepare)(&request, &mut setup).unwrap();
    let wire = Wire::connect(ours_in, ours_out, diagnostics.clone()).await.unwrap();
    let link = Link { wire, speaker, setup, diagnostics, tree: None, stderr: None };
    let (session, ()) =
        tokio::join!(async { Handshake::greet(link).await?.into_session(&request).await }, async {
            peer.answer("initialize", json!({"protocolVersion": 1, "agentCapabilities": capabilities})).await;
            play(&mut peer).await;
        });
    (session, peer)
}

/// A plain agent in mid-turn, with the id of the prompt that it has yet to answer.
pub async fn in_turn(access: Access) -> (Session, Peer, Value) {
    let play = async |peer: &mut Peer| drop(peer.answer("session/new", json!({"sessionId": "s"})).await);
    let (session, mut peer) = open("plain", request(access), json!({}), play).await;
    let mut session = session.unwrap();
    session.prompt("go");
    let prompt = peer.expect("session/prompt").await;
    (session, peer, prompt["id"].clone())
}

impl Peer {
    pub async fn read(&mut self) -> Option<Value> {
        Some(serde_json::from_str(&self.input.next_line().await.unwrap()?).unwrap())
    }

    pub async fn expect(&mut self, method: &str) -> Value {
        let message = self.read().await.unwrap();
        assert_eq!(message["method"], method, "{message}");
        message
    }

    pub async fn print(&mut self, line: &str) {
        self.output.write_all(format!("{line}\n").as_bytes()).await.unwrap();
    }

    pub async fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.print(&message.to_string()).await;
    }

    /// Answers the next request, and gives its parameters.
    pub async fn answer(&mut self, method: &str, result: Value) -> Value {
        let request = self.expect(method).await;
        self.send(json!({"id": request["id"], "result": result})).await;
        request["params"].clone()
    }

    pub async fn refuse(&mut self, method: &str, code: i32) {
        let request = self.expect(method).await;
        self.send(json!({"id": request["id"], "error": {"code": code, "message": "no"}})).await;
    }

    pub async fn say(&mut self, text: &str) {
        let update =
            json!({"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}});
        self.send(json!({"method": "session/update", "params": {"sessionId": "s", "update": update}})).await;
    }

    /// Lists `allow_always` first, as Gemini and Qwen do.
    pub async fn ask(&mut self, command: &str) {
        let options = [("always", "allow_always"), ("yes", "allow_once"), ("no", "reject_once")]
            .map(|(id, kind)| json!({"optionId": id, "name": id, "kind": kind}));
        let call = json!({"toolCallId": "c", "kind": "execute", "rawInput": {"command": command}});
        let params = json!({"sessionId": "s", "toolCall": call, "options": options});
        self.send(json!({"id": 7, "method": "session/request_permission", "params": params})).await;
    }

    pub async fn chosen_option(&mut self) -> Value {
        self.read().await.unwrap()["result"]["outcome"]["optionId"].clone()
    }
}
