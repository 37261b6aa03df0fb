//! Automations as text.

use rota_api::{Automation, Definition, Missed};
use rota_schedule::Schedule;

use super::{indent, listed, local_time, table, word};

pub fn list(automations: &[Automation]) -> String {
    let row = |automation: &Automation| {
        [
            automation.id.to_string(),
            automation.name.clone(),
            state(automation),
            table::excerpt(&automation.schedule_description, 50),
            automation.next_run_at.map(local_time).unwrap_or_default(),
            automation.recent_runs.first().map(|run| word(run.status)).unwrap_or_default(),
        ]
    };
    table::table(["ID", "NAME", "STATE", "SCHEDULE", "NEXT RUN", "LAST RUN"], automations.iter().map(row))
}

pub fn page(automation: &Automation, project: Option<String>) -> String {
    let definition = &automation.definition;
    let wrong_clock = |slot| {
        format!("the last slot, {}, lies in the future; `rota restart` schedules from now", local_time(slot))
    };
    let facts = [
        ("Name", Some(automation.name.clone())),
        ("Id", Some(automation.id.to_string())),
        ("Project", project),
        ("State", Some(state(automation))),
        ("Reason", automation.stop_reason.as_ref().map(|reason| reason.message.clone())),
        ("Schedule", Some(schedule(definition))),
        ("Next run", automation.next_run_at.map(local_time)),
        ("Warning", automation.last_slot_in_future.map(wrong_clock)),
        ("Recent runs", listed(automation.recent_runs.iter().map(|run| word(run.status)))),
        ("Max runs", definition.max_runs.map(|limit| format!("{} of {limit} used", automation.runs_counted))),
    ];
    let heading = if definition.task.needs_agent() { "Prompt" } else { "Script" };
    let facts = table::facts(facts.into_iter().chain(settings(definition)));
    format!("{facts}\n{heading}:\n{}", indent(definition.task.text()))
}

pub fn schedule(definition: &Definition) -> String {
    let described = |schedule: &Schedule| format!("{} ({})", schedule.describe(), schedule.zone);
    definition.schedule.as_ref().map_or_else(|| "Manual".into(), described)
}

/// A sentence on what comes next.
pub fn outlook(automation: &Automation) -> String {
    match automation.next_run_at {
        Some(next) => format!("Next run: {}.", local_time(next)),
        None => "It runs when you start it with `rota run`.".into(),
    }
}

fn settings(definition: &Definition) -> [(&'static str, Option<String>); 13] {
    let on_failure = match definition.stop_after_failures.0 {
        Some(limit) => format!("stop after {limit} in a row"),
        None => "keep running".into(),
    };
    let missed = match (definition.missed, definition.catch_up_within) {
        (Missed::Skip, _) => "skip".into(),
        (Missed::Coalesce, Some(limit)) => format!("catch up once, within {limit}"),
        (Missed::Coalesce, None) => "catch up once".into(),
    };
    [
        ("Agent", definition.agent.clone()),
        ("Model", definition.model.clone()),
        ("Options", listed(definition.model_options.iter().map(|(id, value)| format!("{id}={value}")))),
        ("Permissions", definition.task.needs_agent().then(|| word(definition.permissions))),
        ("Environment", Some(word(definition.environment))),
        ("Base", definition.base.clone()),
        ("Workdir", definition.workdir.clone()),
        ("Copy", listed(definition.copy.iter().flatten().cloned())),
        ("Setup", definition.setup.clone()),
        ("Variables", listed(definition.env.keys().cloned())),
        ("Timeout", Some(format!("{} min", definition.timeout_minutes))),
        ("On failure", Some(on_failure)),
        ("If missed", definition.schedule.is_some().then_some(missed)),
    ]
}

fn state(automation: &Automation) -> String {
    match &automation.stop_reason {
        _ if automation.deleted => "deleted".into(),
        Some(reason) => format!("{} ({})", word(automation.state), word(reason.code)),
        None => word(automation.state),
    }
}
