//! The models and options that an agent offers, and choosing among them.

use serde_json::Value;

use super::tool_call::items;
use crate::AgentError;

const MAX_LISTED: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offer {
    pub models: Vec<Choice>,
    /// The current model.
    pub model: Option<String>,
    pub options: Vec<AgentOption>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentOption {
    pub id: String,
    pub name: String,
    pub current: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub id: String,
    pub name: String,
}

impl Offer {
    /// Takes over what an answer lists. Gives the id of the option that selects the model, if any.
    pub(super) fn absorb(&mut self, answer: &Value) -> Option<String> {
        let listed = &answer["models"];
        if listed.is_object() {
            self.models = items(&listed["availableModels"]).filter_map(|m| choice(m, "modelId")).collect();
            self.model = listed["currentModelId"].as_str().map(String::from);
        }
        let mut model_option = None;
        let entries = answer["configOptions"].as_array()?;
        self.options.clear();
        for entry in entries {
            let Some(option) = option(entry) else { continue };
            let is = |category: &str| entry["category"] == category || option.id == category;
            if is("model") && model_option.is_none() {
                (self.models, self.model) = (option.choices, Some(option.current));
                model_option = Some(option.id);
            } else if !is("mode") {
                // The mode follows from the access. As an option, it would be a way around asking.
                self.options.push(option);
            }
        }
        model_option
    }
}

fn option(entry: &Value) -> Option<AgentOption> {
    let Choice { id, name } = choice(entry, "id")?;
    // A list holds either choices or groups of choices.
    let flat = items(&entry["options"]).flat_map(|item| std::iter::once(item).chain(items(&item["options"])));
    let choices = flat.filter_map(|item| choice(item, "value")).collect();
    Some(AgentOption { id, name, current: entry["currentValue"].as_str()?.into(), choices })
}

fn choice(item: &Value, id_field: &str) -> Option<Choice> {
    let id = item[id_field].as_str()?;
    Some(Choice { id: id.into(), name: item["name"].as_str().unwrap_or(id).into() })
}

/// Says that `label` has no such `what`, and lists what it has.
pub(super) fn not_offered<'a>(
    label: &str,
    what: &str,
    offered: impl Iterator<Item = &'a String>,
) -> AgentError {
    let offered: Vec<_> = offered.map(String::as_str).collect();
    let list = match offered.len() {
        0 => "none".into(),
        1..=MAX_LISTED => offered.join(", "),
        all => format!("{} and {} more", offered[..MAX_LISTED].join(", "), all - MAX_LISTED),
    };
    AgentError::other(format!("{label} has no {what}. It offers {list}"))
        .with_hint("Choose one that is on offer, or leave it out to use the agent's default.")
}
