//! Has an agent judge the conditions that are given in words.

use rota_api::{Choices, RunId, Verdict, VerdictState};

use super::answer::{self, Answer};
use super::{conclude, material, still_stands};
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::{automations, runs, verdicts};
use crate::{clock, side_call};

/// A verdict that quitting cuts short stays pending.
pub async fn judge_pending(core: &Core, run: &RunId) {
    let all = core.store.read(|db| verdicts::of_run(db, run)).unwrap_or_default();
    for verdict in all.into_iter().filter(|verdict| verdict.state == VerdictState::Pending) {
        let Some(judged) = core.quitting.run_until_cancelled(judge(core, &verdict)).await else { return };
        let verdict = judged.unwrap_or_else(|Error(error)| Verdict {
            state: VerdictState::Error,
            reason: Some(error.hint.into_iter().fold(error.message, |text, hint| format!("{text} {hint}"))),
            ..verdict
        });
        core.write_at_all_costs(|tx| conclude(tx, verdict.clone(), clock::now())).await;
    }
}

async fn judge(core: &Core, verdict: &Verdict) -> Result<Verdict> {
    let run = core.store.read(|db| runs::get(db, &verdict.run_id))?;
    if !still_stands(&core.store.read(|db| automations::get(db, &run.automation_id))?, verdict) {
        // It will be dropped, so no model is paid for it.
        return Ok(verdict.clone());
    }
    let material = core.store.read(|db| material::gather(db, &run))?;
    let question = answer::question(&verdict.condition, run.definition.task.text(), &material);
    let own = Choices::from(&run.definition);
    let answer: Answer = side_call::ask(core, own, run.definition.env, &question).await?;
    Ok(answer.weigh(verdict.clone(), &material))
}
