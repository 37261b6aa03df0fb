//! The conditions that a script's exit status decides. They call no model.

use rota_api::{ConditionKind, OutputSource, Reason, ReasonCode, Verdict, VerdictState};

use super::pending;
use crate::clock;
use crate::store::runs::RunRecord;
use crate::turn::{Ending, Report, Turn};
use crate::workspace::{Edits, Site, Workspace};

/// The shell's statuses for a command that cannot be run, and for one that a signal ended.
const NO_ANSWER_FROM: i32 = 126;

/// Exit status 1 alone skips the run, so that a broken script is not taken for "nothing to do".
pub async fn run_if(turn: &mut Turn<'_>, script: &str, site: &Site) -> Result<(), Ending> {
    let report = check(turn, OutputSource::RunIf, script, site).await;
    Err(match report.ending {
        Ending::Exited(exit) if exit.success() => return Ok(()),
        Ending::Exited(exit) if exit.code() == Some(1) => {
            let why = report.summary.map_or(".".into(), |line| format!(": {line}"));
            Ending::Skipped(Reason::new(ReasonCode::RunIf, format!("`run-if` found nothing to do{why}")))
        }
        ending @ Ending::Interrupted(_) => ending,
        ending => Ending::Fault(
            Reason::new(ReasonCode::Exit, format!("`run-if` {}.", ending.of_script()))
                .hint("It must exit with 0 to run, or 1 to skip."),
        ),
    })
}

/// `None` if the run has no `stop-check`.
pub async fn stop_check(
    turn: &mut Turn<'_>,
    run: &RunRecord,
    workspace: &mut Workspace,
    edits: &Edits,
) -> Option<Verdict> {
    let verdict = pending(run, ConditionKind::StopCheck)?;
    let report = match workspace.site() {
        Ok(site) => check(turn, OutputSource::StopCheck, &verdict.condition, &site).await,
        Err(error) => Ending::from(error).into(),
    };
    workspace.drop_leftovers(turn, edits).await;
    let state = match &report.ending {
        Ending::Exited(exit) if exit.success() => VerdictState::Met,
        Ending::Exited(exit) if exit.code().is_some_and(|code| code < NO_ANSWER_FROM) => VerdictState::NotMet,
        _ => VerdictState::Error,
    };
    let reason = Some(format!("The stop check {}.", report.ending.of_script()));
    Some(Verdict { state, reason, evidence: report.summary.into_iter().collect(), ..verdict })
}

async fn check(turn: &mut Turn<'_>, source: OutputSource, script: &str, site: &Site) -> Report {
    turn.script(source, script, site, clock::minutes(turn.settings.setup_minutes)).await
}
