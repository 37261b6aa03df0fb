//! Judges a run by what happened, never by the agent's own stop reason. Pure.

use rota_agent::{AgentError, AgentErrorKind, Stop};
use rota_api::ReasonCode as Code;
use rota_api::RunStatus::{Blocked, Cancelled, Failed, Interrupted, Skipped, Succeeded};
use rota_api::{Reason, Refusal, Reported, RunStatus};
use rota_secrets::Mask;

use crate::clock::in_words;
use crate::control::Interruption;
use crate::error::sentence;
use crate::turn::{Ending, Report};

const REFUSALS_NAMED: usize = 5;

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    pub status: RunStatus,
    pub reason: Option<Reason>,
    pub setback: Option<Setback>,
    pub has_acted: bool,
}

/// A cause that lies outside the automation, and may pass.
#[derive(Debug, Clone, PartialEq)]
pub enum Setback {
    Quota,
    Outage,
    SignedOut,
    /// The login behind this connection has expired.
    Connection(String),
}

impl Outcome {
    pub const SUCCESS: Self = Self { status: Succeeded, reason: None, setback: None, has_acted: true };

    pub fn new(status: RunStatus, reason: Reason) -> Self {
        Self { status, reason: Some(reason), ..Self::SUCCESS }
    }

    pub fn of(report: &Report, edited: bool) -> Self {
        let (status, reason) = match &report.ending {
            Ending::Interrupted(Interruption::Cancelled) => {
                (Cancelled, Reason::new(Code::User, "Cancelled by you."))
            }
            Ending::Interrupted(Interruption::Quit) => {
                (Interrupted, Reason::new(Code::Quit, "Rota quit before the work was done."))
            }
            Ending::TimedOut(limit) => {
                let reason =
                    Reason::new(Code::Timeout, format!("Stopped at its time limit of {}.", in_words(*limit)));
                (Failed, reason.hint("Raise `timeout-minutes`, or give it less to do."))
            }
            Ending::Stalled(limit) => {
                let reason = Reason::new(
                    Code::Stalled,
                    format!("The agent showed no activity for {}.", in_words(*limit)),
                );
                (
                    Failed,
                    reason
                        .hint("If its commands are silent for that long, raise the stall limit in Settings."),
                )
            }
            Ending::Unanswered { request, waited } => {
                let message = format!("Nobody answered its request within {}: {request}", in_words(*waited));
                (
                    Blocked,
                    Reason::new(Code::Unanswered, message)
                        .hint("Allow it and continue, or save a rule for it."),
                )
            }
            Ending::Skipped(reason) => (Skipped, reason.clone()),
            Ending::Fault(reason) | Ending::SignedOut { reason, .. } => (Failed, reason.clone()),
            Ending::Exited(exit) if exit.success() => match unverified(report) {
                Some(failure) => failure,
                None => return Self::SUCCESS,
            },
            Ending::Exited(exit) => {
                (Failed, Reason::new(Code::Exit, format!("The script ended with {exit}.")))
            }
            Ending::Agent(Err(error)) => agent_error(error),
            Ending::Agent(Ok(stop)) => match shortfall(*stop, report, edited) {
                Some(shortfall) => shortfall,
                None => return Self::SUCCESS,
            },
        };
        Self {
            setback: setback(&report.ending),
            has_acted: report.has_acted || edited,
            ..Self::new(status, reason)
        }
    }

    /// An agent's error may quote anything that it saw.
    pub fn masked(mut self, mask: &Mask) -> Self {
        self.reason.iter_mut().for_each(|reason| reason.message = mask.apply(&reason.message).into());
        self
    }

    /// Keeps an outcome that is already bad, since the first cause says the most.
    pub fn unless_success(self, other: impl FnOnce() -> Self) -> Self {
        if self.status == Succeeded { other() } else { self }
    }
}

fn setback(ending: &Ending) -> Option<Setback> {
    match ending {
        Ending::SignedOut { connection, .. } => Some(Setback::Connection(connection.clone())),
        Ending::Agent(Err(error)) => match error.kind {
            AgentErrorKind::Quota => Some(Setback::Quota),
            AgentErrorKind::Outage => Some(Setback::Outage),
            AgentErrorKind::Auth => Some(Setback::SignedOut),
            AgentErrorKind::Missing | AgentErrorKind::Other => None,
        },
        _ => None,
    }
}

fn unverified(report: &Report) -> Option<(RunStatus, Reason)> {
    let failed = report.verifications.last().filter(|verification| !verification.passed)?;
    Some((Failed, Reason::new(Code::Verify, &failed.ending)))
}

fn agent_error(error: &AgentError) -> (RunStatus, Reason) {
    let (status, code) = match error.kind {
        AgentErrorKind::Quota => (Blocked, Code::Quota),
        AgentErrorKind::Auth => (Failed, Code::Auth),
        AgentErrorKind::Missing | AgentErrorKind::Outage | AgentErrorKind::Other => (Failed, Code::Agent),
    };
    (status, Reason { code, message: sentence(&error.message), hint: error.hint.clone() })
}

/// Why a turn that ended without an error has still not done the work.
fn shortfall(stop: Stop, report: &Report, edited: bool) -> Option<(RunStatus, Reason)> {
    let failed = |code, message| Some((Failed, Reason::new(code, message)));
    let statement = report.statement.as_ref();
    let stated = |status| statement.filter(|statement| statement.status == status);
    let done_anyway = stated(Reported::Done)
        .or(stated(Reported::NothingToReport))
        .is_some_and(|statement| Some(statement.at) > report.last_refusal);
    let admitted =
        [(Reported::Failed, Failed), (Reported::Blocked, Blocked)].into_iter().find_map(|(said, status)| {
            let title = &stated(said)?.title;
            Some((status, Reason::new(Code::Reported, format!("The agent reported: {title}"))))
        });
    match stop {
        Stop::Refusal => failed(Code::Agent, "The model declined to do this."),
        Stop::Limit => {
            failed(Code::Agent, "The agent reached its own limit for one turn before it had finished.")
        }
        _ if admitted.is_some() => admitted,
        _ if unverified(report).is_some() => unverified(report),
        _ if !report.refusals.is_empty() && !done_anyway && report.verifications.is_empty() => {
            Some((Blocked, refusals(&report.refusals)))
        }
        Stop::Cancelled if report.refusals.is_empty() => failed(Code::Agent, "The agent gave up its turn."),
        // It says nothing more after a refusal, so silence does not show that there was nothing to do.
        _ if !report.refusals.is_empty() && report.summary.is_none() && statement.is_none() && !edited => {
            Some((Blocked, refusals(&report.refusals)))
        }
        _ if report.summary.is_none() && statement.is_none() && !edited => {
            failed(Code::Empty, "The agent ended without saying or changing anything.")
        }
        _ => None,
    }
}

fn refusals(refused: &[Refusal]) -> Reason {
    let refused: Vec<_> = refused.iter().map(|refusal| refusal.title.as_str()).collect();
    let (named, rest) = refused.split_at(refused.len().min(REFUSALS_NAMED));
    let more = if rest.is_empty() { String::new() } else { format!(", and {} more", rest.len()) };
    Reason::new(Code::Refused, format!("Not allowed: {}{more}", named.join("; ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(
        ending: Ending,
        summary: Option<&str>,
        refused: &[&str],
        edited: bool,
    ) -> (RunStatus, Option<Code>) {
        let refusals = refused.iter().map(|title| refusal(title)).collect();
        let outcome =
            Outcome::of(&Report { summary: summary.map(Into::into), refusals, ..ending.into() }, edited);
        (outcome.status, outcome.reason.map(|reason| reason.code))
    }

    fn refusal(title: &str) -> Refusal {
        let (kind, ground) = (rota_api::ToolKind::Other, crate::permission::turn_ended());
        Refusal {
            title: title.into(),
            kind,
            mcp_tool: None,
            command: None,
            paths: Vec::new(),
            ground,
            can_be_allowed: true,
        }
    }

    #[test]
    fn verify_decides_whatever_was_said_or_refused() {
        let status = |passed, refused: &[&str], edited| {
            let verification =
                rota_api::Verification { passed, ending: String::new(), output: String::new(), commit: None };
            let refusals = refused.iter().map(|title| refusal(title)).collect();
            let report =
                Report { verifications: vec![verification], refusals, ..stopped(Stop::Finished).into() };
            Outcome::of(&report, edited).reason.map(|reason| reason.code)
        };
        assert_eq!(status(true, &["rm x"], true), None);
        assert_eq!(status(false, &[], true), Some(Code::Verify));
        assert_eq!(status(false, &["rm x"], true), Some(Code::Verify));
        assert_eq!(status(true, &[], false), Some(Code::Empty));
        assert_eq!(status(true, &["rm x"], false), Some(Code::Refused));
    }

    fn stopped(stop: Stop) -> Ending {
        Ending::Agent(Ok(stop))
    }

    fn error(kind: AgentErrorKind) -> Ending {
        Ending::Agent(Err(AgentError { kind, message: "no".into(), hint: None }))
    }

    #[test]
    fn words_or_edits_make_a_success_and_neither_makes_a_failure() {
        assert_eq!(verdict(stopped(Stop::Finished), Some("Done"), &[], false), (Succeeded, None));
        assert_eq!(verdict(stopped(Stop::Finished), None, &[], true), (Succeeded, None));
        assert_eq!(verdict(stopped(Stop::Finished), None, &[], false), (Failed, Some(Code::Empty)));
    }

    #[test]
    fn a_refusal_blocks_however_the_agent_ends_its_turn() {
        for stop in [Stop::Finished, Stop::Cancelled] {
            assert_eq!(
                verdict(stopped(stop), Some("All done!"), &["rm x"], true),
                (Blocked, Some(Code::Refused))
            );
        }
    }

    #[test]
    fn a_report_decides_unless_a_refusal_came_after_it() {
        let at = tokio::time::Instant::now();
        let second = std::time::Duration::from_secs(1);
        let status = |status, last_refusal: Option<_>| {
            let statement = Some(crate::turn::Statement { status, title: "T".into(), summary: None, at });
            let refusals = last_refusal.iter().map(|_| refusal("rm x")).collect();
            Outcome::of(
                &Report { statement, refusals, last_refusal, ..stopped(Stop::Finished).into() },
                false,
            )
            .status
        };
        assert_eq!(status(Reported::NotYet, None), Succeeded);
        assert_eq!(status(Reported::Failed, None), Failed);
        assert_eq!(status(Reported::Blocked, None), Blocked);
        assert_eq!(status(Reported::Done, Some(at - second)), Succeeded);
        assert_eq!(status(Reported::Done, Some(at + second)), Blocked);
        assert_eq!(status(Reported::NotYet, Some(at - second)), Blocked);
    }

    #[test]
    fn an_unfinished_turn_is_no_success() {
        for stop in [Stop::Cancelled, Stop::Refusal, Stop::Limit] {
            assert_eq!(verdict(stopped(stop), Some("Working"), &[], true), (Failed, Some(Code::Agent)));
        }
    }

    #[test]
    fn errors_come_before_refusals_and_a_usage_limit_is_no_failure() {
        assert_eq!(
            verdict(error(AgentErrorKind::Auth), Some("Hi"), &["ls"], true),
            (Failed, Some(Code::Auth))
        );
        assert_eq!(verdict(error(AgentErrorKind::Quota), None, &[], false), (Blocked, Some(Code::Quota)));
    }
}
