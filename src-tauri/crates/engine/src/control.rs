//! The line to work in progress: stop it, answer its requests, or wait for its end.

use std::sync::{Arc, OnceLock};

use rota_api::EntryId;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio_util::sync::CancellationToken;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interruption {
    Cancelled,
    Quit,
}

/// A person's answer to a request of the agent's.
pub struct Answer {
    /// `None` answers the oldest request.
    pub entry: Option<EntryId>,
    pub allow: bool,
    /// Told once the answer is recorded; dropped if no such request waits.
    pub taken: oneshot::Sender<()>,
}

pub struct Control {
    why: OnceLock<Interruption>,
    stop: CancellationToken,
    ended: CancellationToken,
    send_answer: mpsc::UnboundedSender<Answer>,
    answers: Mutex<mpsc::UnboundedReceiver<Answer>>,
}

impl Control {
    pub fn new() -> Arc<Self> {
        let (send_answer, answers) = mpsc::unbounded_channel();
        Arc::new(Self {
            why: OnceLock::new(),
            stop: CancellationToken::new(),
            ended: CancellationToken::new(),
            send_answer,
            answers: Mutex::new(answers),
        })
    }

    /// The first reason given stands.
    pub fn interrupt(&self, why: Interruption) {
        self.why.get_or_init(|| why);
        self.stop.cancel();
    }

    /// Returns once the work has ended.
    pub async fn cancel(&self) {
        self.interrupt(Interruption::Cancelled);
        self.ended().await;
    }

    pub fn check(&self) -> Result<(), Interruption> {
        self.why.get().map_or(Ok(()), |why| Err(*why))
    }

    pub async fn interrupted(&self) -> Interruption {
        self.stop.cancelled().await;
        *self.why.get().expect("the reason is set before the token")
    }

    /// Runs `work` unless or until an interruption comes.
    pub async fn unless_interrupted<T>(&self, work: impl Future<Output = T>) -> Result<T, Interruption> {
        tokio::select! {
            biased;
            why = self.interrupted() => Err(why),
            value = work => Ok(value),
        }
    }

    /// False if no such request waits.
    pub async fn answer(&self, entry: Option<EntryId>, allow: bool) -> bool {
        let (taken, was_taken) = oneshot::channel();
        self.send_answer.send(Answer { entry, allow, taken }).expect("this holds the receiver too");
        tokio::select! {
            biased;
            result = was_taken => result.is_ok(),
            () = self.ended() => false,
        }
    }

    pub async fn next_answer(&self) -> Answer {
        self.answers.lock().await.recv().await.expect("this holds the sender too")
    }

    pub fn mark_ended(&self) {
        self.ended.cancel();
    }

    async fn ended(&self) {
        self.ended.cancelled().await;
    }
}
