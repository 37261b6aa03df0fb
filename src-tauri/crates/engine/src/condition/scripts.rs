//! The conditions that a script's exit status decides. They call no model.

use std::path::Path;

use rota_agent::Environment;
use rota_api::{ConditionKind, OutputSource, Reason, ReasonCode, Verdict, VerdictState};

use super::pending;
use crate::clock::{self, in_words};
use crate::store::runs::RunRecord;
use crate::turn::{Ending, Report, Turn};
use crate::workspace::Workspace;

/// The shell's statuses for a command that cannot be run, and for one that a signal ended.
const NO_ANSWER_FROM: i32 = 126;

/// Exit status 1 alone skips the run, so that a broken script is not taken for "nothing to do".
pub async fn run_if(
    turn: &mut Turn<'_>,
    script: &str,
    folder: &Path,
    environment: &Environment,
) -> Result<(), Ending> {
    let report = check(turn, OutputSource::RunIf, script, folder, environment).await;
    Err(match report.ending {
        Ending::Exited(exit) if exit.success() => return Ok(()),
        Ending::Exited(exit) if exit.code() == Some(1) => {
            let why = report.summary.map_or(".".into(), |line| format!(": {line}"));
            Ending::Skipped(Reason::new(ReasonCode::RunIf, format!("`run-if` found nothing to do{why}")))
        }
        ending @ Ending::Interrupted(_) => ending,
        ending => Ending::Fault(
            Reason::new(ReasonCode::Exit, format!("`run-if` {}.", what_became_of_it(&ending)))
                .hint("It must exit with 0 to run, or 1 to skip."),
        ),
    })
}

/// `None` if the run has no `stop-check`.
pub async fn stop_check(
    turn: &mut Turn<'_>,
    run: &RunRecord,
    workspace: &mut Workspace,
    environment: &Environment,
) -> Option<Verdict> {
    let verdict = pending(run, ConditionKind::StopCheck)?;
    let report = match workspace.working_folder() {
        Ok(folder) => check(turn, OutputSource::StopCheck, &verdict.condition, &folder, environment).await,
        Err(error) => Ending::from(error).into(),
    };
    workspace.absorb_leftovers(turn).await;
    let state = match &report.ending {
        Ending::Exited(exit) if exit.success() => VerdictState::Met,
        Ending::Exited(exit) if exit.code().is_some_and(|code| code < NO_ANSWER_FROM) => VerdictState::NotMet,
        _ => VerdictState::Error,
    };
    let reason = Some(format!("The stop check {}.", what_became_of_it(&report.ending)));
    Some(Verdict { state, reason, evidence: report.summary.into_iter().collect(), ..verdict })
}

async fn check(
    turn: &mut Turn<'_>,
    source: OutputSource,
    script: &str,
    folder: &Path,
    environment: &Environment,
) -> Report {
    turn.script(source, script, folder, environment, clock::minutes(turn.settings.setup_minutes)).await
}

fn what_became_of_it(ending: &Ending) -> String {
    match ending {
        Ending::Exited(exit) => format!("ended with {exit}"),
        Ending::TimedOut(limit) => format!("reached its time limit of {}", in_words(*limit)),
        Ending::Fault(reason) => format!("could not start: {}", reason.message.trim_end_matches('.')),
        _ => "was cut short".into(),
    }
}
