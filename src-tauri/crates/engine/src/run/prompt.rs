//! What a run tells its agent. Pure.

use crate::store::runs::RunRecord;

pub fn compose(run: &RunRecord) -> String {
    let task = run.definition.task.text();
    match &run.context {
        Some(context) => format!("{task}\n\nFor this run only:\n{context}"),
        None => task.into(),
    }
}
