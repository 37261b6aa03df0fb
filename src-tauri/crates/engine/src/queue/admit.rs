//! Whether work may start beside what is in progress. Pure.

use rota_api::{AutomationId, Reason, ReasonCode, Settings, ThreadId};

use crate::store::queued::Queued;

/// What a turn needs for itself.
#[derive(Debug, Clone)]
pub struct Claim {
    /// `None` for a person's turn.
    pub automation: Option<AutomationId>,
    pub thread: Option<ThreadId>,
    pub needs_agent: bool,
    pub checkout: Option<String>,
    /// In the limit on runs at once. A person's turn takes none, nor does a run while it waits for a person.
    pub takes_a_place: bool,
}

impl From<&Queued> for Claim {
    fn from(run: &Queued) -> Self {
        Self {
            automation: Some(run.automation_id.clone()),
            thread: run.thread.clone(),
            needs_agent: run.agent.is_some(),
            takes_a_place: true,
            checkout: run.checkout.clone(),
        }
    }
}

/// `None`: it may start.
pub fn obstacle<'a>(
    claim: &Claim,
    in_progress: impl Iterator<Item = &'a Claim> + Clone,
    settings: &Settings,
) -> Option<ReasonCode> {
    let is_run = claim.automation.is_some();
    if is_run && in_progress.clone().any(|other| other.automation == claim.automation) {
        return Some(ReasonCode::PreviousRun);
    }
    if claim.thread.is_some() && in_progress.clone().any(|other| other.thread == claim.thread) {
        return Some(ReasonCode::Thread);
    }
    let same_kind = in_progress.filter(|other| other.needs_agent == claim.needs_agent);
    if claim.needs_agent
        && claim.checkout.is_some()
        && same_kind.clone().any(|other| other.checkout == claim.checkout)
    {
        return Some(ReasonCode::Checkout);
    }
    let limit = if claim.needs_agent { settings.max_agent_runs } else { settings.max_shell_runs };
    let runs = same_kind.filter(|other| other.takes_a_place).count();
    (claim.takes_a_place && runs >= limit as usize).then_some(ReasonCode::Capacity)
}

pub fn explain(code: ReasonCode) -> Reason {
    let message = match code {
        ReasonCode::PreviousRun => "Waiting for this automation's previous run to end.",
        ReasonCode::Verdict => "Waiting for the verdict on the previous run.",
        ReasonCode::Thread => "Waiting until its thread is idle and you have been quiet there.",
        ReasonCode::Checkout => "Waiting for another agent to finish in the same checkout.",
        ReasonCode::Capacity => "Waiting for a place: the most runs that Settings allows are in progress.",
        _ => "Getting ready to start.",
    };
    Reason::new(code, message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chat(thread: &str) -> Claim {
        Claim {
            automation: None,
            thread: Some(ThreadId(thread.into())),
            needs_agent: true,
            checkout: None,
            takes_a_place: false,
        }
    }

    fn agent(automation: &str) -> Claim {
        Claim { automation: Some(AutomationId(automation.into())), takes_a_place: true, ..chat(automation) }
    }

    fn script(automation: &str) -> Claim {
        Claim { needs_agent: false, ..agent(automation) }
    }

    fn within(folder: &str, claim: Claim) -> Claim {
        Claim { checkout: Some(folder.into()), ..claim }
    }

    fn beside(in_progress: &[Claim], claim: Claim) -> Option<ReasonCode> {
        obstacle(&claim, in_progress.iter(), &Settings::default())
    }

    #[test]
    fn two_agents_run_at_once_and_scripts_have_their_own_limit() {
        assert_eq!(beside(&[agent("a"), script("s")], agent("b")), None);
        assert_eq!(beside(&[agent("a"), agent("b")], agent("c")), Some(ReasonCode::Capacity));
        assert_eq!(beside(&[agent("a"), agent("b")], script("s")), None);
        let eight: Vec<_> = (0..8).map(|n| script(&n.to_string())).collect();
        assert_eq!(beside(&eight, script("s")), Some(ReasonCode::Capacity));
    }

    #[test]
    fn an_automation_runs_once_at_a_time() {
        assert_eq!(beside(&[script("s")], script("s")), Some(ReasonCode::PreviousRun));
    }

    #[test]
    fn a_checkout_takes_one_agent_at_a_time() {
        let busy = [within("/app", agent("a"))];
        assert_eq!(beside(&busy, within("/app", agent("b"))), Some(ReasonCode::Checkout));
        assert_eq!(beside(&busy, within("/app", chat("t"))), Some(ReasonCode::Checkout));
        assert_eq!(beside(&busy, within("/site", agent("b"))), None);
        assert_eq!(beside(&busy, agent("b")), None);
        assert_eq!(beside(&busy, within("/app", script("s"))), None);
    }

    #[test]
    fn a_thread_takes_one_turn_at_a_time() {
        assert_eq!(beside(&[chat("t")], script("t")), Some(ReasonCode::Thread));
        assert_eq!(beside(&[script("t")], chat("t")), Some(ReasonCode::Thread));
    }

    #[test]
    fn people_neither_take_a_place_nor_wait_for_one() {
        assert_eq!(beside(&[agent("a"), agent("b")], chat("t")), None);
        assert_eq!(beside(&[chat("t"), chat("u"), agent("a")], agent("b")), None);
    }
}
