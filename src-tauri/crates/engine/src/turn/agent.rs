//! An agent's turn: its events go to the transcript, and its requests to whoever may decide them.

use std::time::Duration;

use rota_agent::{Event, Launcher, Session, SessionRequest};
use tokio::time::Instant;

use super::approvals::Approvals;
use super::heard::Heard;
use super::watchdog::Watchdog;
use super::{Ending, Report, Turn};
use crate::permission::Gate;
use crate::spending::{self, Gauge, Spend};
use crate::{agents, clock};

impl Turn<'_> {
    pub async fn open(
        &mut self,
        agent: &str,
        launcher: &Launcher,
        mut request: SessionRequest,
    ) -> Result<Session, Ending> {
        self.transcript.flush();
        let agent = agents::find(self.core, agent).await??;
        self.meter.on_subscription =
            agents::keep_billing(&agent, &mut request.env, &self.surroundings.variables.chosen);
        Ok(self.control.unless_interrupted(Session::open(launcher, &agent, request)).await??)
    }

    /// `timeout` is for all the turn's prompts together. The caller closes the session, which also stops an
    /// agent that was cut short.
    pub async fn converse(
        &mut self,
        session: &mut Session,
        prompt: &str,
        gate: Gate,
        gauge: &mut Gauge,
        timeout: Duration,
    ) -> Report {
        let stall = clock::minutes(self.settings.stall_minutes);
        let mut watchdog = Watchdog::new(timeout, Some(stall), Instant::now()).after(self.meter.worked);
        let mask = self.surroundings.loan.mask.clone();
        let mut approvals = Approvals::new(
            self.core.clone(),
            gate,
            mask.clone(),
            clock::minutes(self.settings.approval_minutes),
        );
        let mut heard = Heard::new(mask, prompt);
        session.prompt(prompt);
        let ending = loop {
            watchdog.hold(approvals.any_waits(), Instant::now());
            let deadline = approvals.deadline();
            // The agent comes last, so that a flood of its events cannot hold up the rest.
            tokio::select! {
                biased;
                why = self.control.interrupted() => break why.into(),
                ending = watchdog.alarm() => break ending,
                () = deadline => break approvals.expire(&mut self.transcript),
                answer = self.control.next_answer() => approvals.answer(answer, &mut self.transcript),
                judgement = approvals.judged() => {
                    watchdog.note_activity(Instant::now());
                    if let Some(spend) = judgement.spend {
                        self.meter.add_side_call(spend);
                        self.charge(spend);
                    }
                    approvals.follow(judgement, &mut self.transcript);
                }
                () = self.transcript.flush_due() => self.transcript.flush(),
                event = session.next() => {
                    watchdog.note_activity(Instant::now());
                    gauge.observe(&event);
                    match event {
                        Event::Ended(end) => break Ending::Agent(end.result),
                        Event::Permission(request) if self.meter.excess(gauge).is_none() => {
                            heard.end_message(&mut self.transcript);
                            approvals.take(request, &mut self.transcript);
                        }
                        event => heard.take_in(event, &mut self.transcript),
                    }
                }
            }
            if let Some(reason) = self.meter.excess(gauge) {
                break Ending::Fault(reason);
            }
        };
        // Some agents tell what they have used only with their answer.
        let ending = match (ending, self.meter.excess(gauge)) {
            (Ending::Agent(_), Some(reason)) => Ending::Fault(reason),
            (ending, _) => ending,
        };
        let (summary, context) = heard.finish(&mut self.transcript);
        let (refusals, last_refusal) = approvals.close(&mut self.transcript);
        self.meter.add_prompt(gauge, watchdog.worked(Instant::now()).saturating_sub(self.meter.worked));
        if self.meter.cannot_hold_its_cap() {
            let text = "The cost is unknown, so `max-cost-usd` could not be applied. Give the model a price in Settings.";
            self.transcript.note(rota_api::NoteLevel::Warning, text);
        }
        if gauge.turns() > 0 {
            self.charge(gauge.spend());
        }
        Report {
            summary,
            refusals,
            last_refusal,
            context,
            has_acted: gauge.has_used_a_tool(),
            ..ending.into()
        }
    }

    /// A person's own turns are outside the budgets.
    fn charge(&self, spend: Spend) {
        let Some(run) = &self.transcript.owner().run else { return };
        if let Err(error) = self.core.store.write(|tx| spending::charge(tx, run, spend, clock::now())) {
            tracing::error!(%error, "what a run used could not be counted");
        }
    }
}
