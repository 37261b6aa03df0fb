//! Saves and removes the rules that a person gives.

use rota_api::{ApiError, AutomationId, PermissionRule, RuleId, SavedRule, Scope};

use crate::audit;
use crate::error::Result;
use crate::store::{Tx, automations, new_id, projects, rules};

const MOST_RULES: usize = 10_000;

pub fn add(tx: &Tx<'_>, scope: Scope, rule: PermissionRule) -> Result<SavedRule> {
    let rule =
        rule.checked().map_err(|error| ApiError::invalid(error.message).hint(error.hint).field("pattern"))?;
    if let Scope::Automation { automation } = &scope {
        automations::find_live(tx, &automation.0)?;
    }
    let all = rules::list(tx)?;
    if let Some(same) = all.iter().find(|saved| saved.scope == scope && saved.rule == rule) {
        return Ok(same.clone());
    }
    if all.len() >= MOST_RULES {
        return Err(ApiError::conflict(format!("There are {MOST_RULES} rules already."))
            .hint("Remove some.")
            .into());
    }
    let saved = SavedRule { id: RuleId(new_id()), scope, rule };
    record(tx, "Added", &saved)?;
    rules::save(tx, &saved)?;
    Ok(saved)
}

pub fn remove(tx: &Tx<'_>, id: &RuleId) -> Result<()> {
    let missing = || {
        ApiError::not_found(format!("There is no rule with the id {id}."))
            .hint("`rota rule list` shows their ids.")
    };
    record(tx, "Removed", &rules::remove(tx, id)?.ok_or_else(missing)?)
}

fn record(tx: &Tx<'_>, verb: &str, saved: &SavedRule) -> Result<()> {
    let (covered, automation): (_, Option<&AutomationId>) = match &saved.scope {
        Scope::Everything => ("everything".into(), None),
        Scope::Project { project } => (format!("the project {}", projects::get(tx, project)?.name), None),
        Scope::Automation { automation } => {
            (format!("“{}”", automations::get(tx, automation)?.definition.name), Some(automation))
        }
    };
    audit::record(tx, format!("{verb} a rule for {covered}: {}", saved.rule), automation)
}
