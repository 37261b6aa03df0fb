//! Whether a queued run may start beside those in progress. Pure.

use rota_api::{Reason, ReasonCode, Settings};

use crate::store::runs::Queued;

/// `None`: it may start.
pub fn obstacle<'a>(
    run: &Queued,
    in_progress: impl Iterator<Item = &'a Queued> + Clone,
    settings: &Settings,
) -> Option<ReasonCode> {
    if in_progress.clone().any(|other| other.automation_id == run.automation_id) {
        return Some(ReasonCode::PreviousRun);
    }
    let same_kind = in_progress.filter(|other| other.needs_agent == run.needs_agent);
    if run.needs_agent
        && run.checkout.is_some()
        && same_kind.clone().any(|other| other.checkout == run.checkout)
    {
        return Some(ReasonCode::Checkout);
    }
    let limit = if run.needs_agent { settings.max_agent_runs } else { settings.max_shell_runs };
    (same_kind.count() >= limit as usize).then_some(ReasonCode::Capacity)
}

pub fn explain(code: ReasonCode) -> Reason {
    let message = match code {
        ReasonCode::PreviousRun => "Waiting for this automation's previous run to end.",
        ReasonCode::Checkout => "Waiting for another agent to finish in the same checkout.",
        ReasonCode::Capacity => "Waiting for a place: the most runs that Settings allows are in progress.",
        _ => "Getting ready to start.",
    };
    Reason::new(code, message)
}

#[cfg(test)]
mod tests {
    use rota_api::{AutomationId, RunId};

    use super::*;

    fn agent(automation: &str) -> Queued {
        Queued {
            id: RunId(automation.into()),
            automation_id: AutomationId(automation.into()),
            needs_agent: true,
            checkout: None,
            waits_for: None,
        }
    }

    fn script(automation: &str) -> Queued {
        Queued { needs_agent: false, ..agent(automation) }
    }

    fn within(folder: &str, run: Queued) -> Queued {
        Queued { checkout: Some(folder.into()), ..run }
    }

    fn beside(in_progress: &[Queued], run: Queued) -> Option<ReasonCode> {
        obstacle(&run, in_progress.iter(), &Settings::default())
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
        assert_eq!(beside(&busy, within("/site", agent("b"))), None);
        assert_eq!(beside(&busy, agent("b")), None);
        assert_eq!(beside(&busy, within("/app", script("s"))), None);
    }
}
