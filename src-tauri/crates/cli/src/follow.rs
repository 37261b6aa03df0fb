//! Follows a run to its end, printing its transcript as it grows.

use futures::StreamExt;
use rota_api::{CancelRun, Entry, ErrorCode, Event, GetRun, ReasonCode, Result, Run, RunId};
use rota_host::{Events, Signal, Signals};

use crate::session::{Session, unavailable};
use crate::verbs::log;
use crate::view::transcript::Transcript;
use crate::{terminal, view};

struct Follower<'a> {
    session: &'a mut Session,
    id: RunId,
    transcript: Transcript,
    /// Why the run was last said to be queued.
    queued_for: Option<ReasonCode>,
}

/// `events` and `signals` date from before the run started, so that none is missed.
pub async fn follow(session: &mut Session, run: Run, events: Events, signals: Signals) -> Result<Run> {
    let mut follower = Follower { session, id: run.id, transcript: Transcript::default(), queued_for: None };
    let run = match follower.watch(events, signals).await {
        Ok(Some(run)) => run,
        Err(error) if error.code != ErrorCode::Unavailable => return Err(error),
        // The engine is gone. Whoever opens it next knows what became of the run.
        _ => {
            follower.session.quit().await;
            follower.read_run().await?
        }
    };
    follower.transcript.settle();
    follower.catch_up().await?;
    let ending = follower.transcript.end_line();
    follower.print(ending);
    if !run.status.is_finished() {
        return Err(unavailable(format!("Stopped following run {}, which has not ended.", run.id))
            .hint(format!("See `rota log {0}`, or end it with `rota cancel {0}`.", run.id)));
    }
    Ok(run)
}

impl Follower<'_> {
    /// `None` when the engine goes away, or this process is told to end.
    async fn watch(&mut self, mut events: Events, mut signals: Signals) -> Result<Option<Run>> {
        let mut run = self.read_run().await?;
        while !run.status.is_finished() {
            let event = tokio::select! {
                biased;
                signal = signals.next() => match signal {
                    Signal::Interrupt => return self.cancel().await.map(Some),
                    Signal::Terminate => None,
                },
                event = events.next() => event,
            };
            match event {
                None => return Ok(None),
                Some(Event::Entry { entry }) if entry.run_id.as_ref() == Some(&self.id) => self.show(&entry),
                Some(Event::RunChanged { run: id, .. }) if id == self.id => run = self.read_run().await?,
                Some(Event::Resync) => {
                    self.catch_up().await?;
                    run = self.read_run().await?;
                }
                Some(_) => {}
            }
        }
        Ok(Some(run))
    }

    async fn cancel(&mut self) -> Result<Run> {
        terminal::note("\nCancelling.");
        match self.session.call(CancelRun { run: self.id.to_string() }).await {
            // It ended by itself just now.
            Err(error) if error.code == ErrorCode::Conflict => self.read_run().await,
            result => result,
        }
    }

    async fn read_run(&mut self) -> Result<Run> {
        let run = self.session.call(GetRun { run: self.id.to_string() }).await?.run;
        if let Some(reason) = view::run::obstacle(&run)
            && self.queued_for.replace(reason.code) != Some(reason.code)
        {
            terminal::note(&format!("Queued: {}", reason.message));
        }
        Ok(run)
    }

    async fn catch_up(&mut self) -> Result<()> {
        for entry in log::entries(self.session, &self.id).await? {
            self.show(&entry);
        }
        Ok(())
    }

    fn show(&mut self, entry: &Entry) {
        let news = self.transcript.add(entry);
        self.print(&news);
    }

    fn print(&self, text: &str) {
        if self.session.json {
            terminal::aside(text);
        } else {
            // The run matters more than its echo; the final report meets the same fault and tells of it.
            let _ = terminal::out(text);
        }
    }
}
