//! Has an agent judge the conditions that are given in words.

use rota_api::{RunId, Verdict, VerdictState};

use super::answer::{self, Answer};
use super::{conclude, material, still_stands};
use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::{automations, runs, verdicts};
use crate::{clock, side_call, spending};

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
    let (answer, spend) = side_call::ask::<Answer>(core, &run.definition, &question).await;
    if let Some(spend) = spend {
        core.store.write(|tx| spending::charge_afterwards(tx, &run.id, spend, clock::now()))?;
    }
    Ok(answer?.weigh(verdict.clone(), &material))
}
