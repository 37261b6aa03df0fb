//! Agents as text.

use rota_api::{AgentInfo, Choice};

use super::{listed, table};

pub fn list(agents: &[AgentInfo]) -> String {
    let row = |agent: &AgentInfo| {
        let program = match &agent.program {
            Some(program) => program.clone(),
            None if agent.custom => "not found".into(),
            None => format!("not installed: `rota agent install {}`", agent.id),
        };
        [agent.id.clone(), agent.label.clone(), program]
    };
    table::table(["ID", "NAME", "PROGRAM"], agents.iter().map(row))
}

/// What the last check found, with the ids that an automation file takes.
pub fn page(agent: &AgentInfo) -> String {
    let check = agent.check.clone().unwrap_or_default();
    let signed_in = match check.signed_in {
        Some(true) => Some("yes"),
        Some(false) => Some("no"),
        None => check.problem.is_none().then_some("its first run will tell"),
    };
    let options: Vec<_> = check
        .options
        .iter()
        .map(|option| (format!("Option {}", option.id), choices(&option.choices, Some(&option.default))))
        .collect();
    let facts = [
        ("Name", Some(agent.label.clone())),
        ("Program", agent.program.clone()),
        ("Version", check.version),
        ("Signed in", signed_in.map(String::from)),
        ("Problem", check.problem),
        ("Remedy", check.remedy),
        ("Models", choices(&check.models, check.default_model.as_ref())),
    ];
    table::facts(facts.into_iter().chain(options.iter().map(|(label, list)| (label.as_str(), list.clone()))))
}

fn choices(choices: &[Choice], default: Option<&String>) -> Option<String> {
    let marked =
        |Choice { id, .. }: &Choice| if Some(id) == default { format!("{id} (default)") } else { id.clone() };
    listed(choices.iter().map(marked))
}
