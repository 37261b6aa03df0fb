//! What an automation takes from its project, and the project from Settings.

use rota_api::{Definition, Mode};
use rusqlite::Connection;

use crate::error::Result;
use crate::store::projects::ProjectRecord;
use crate::store::settings;

pub fn with_defaults(
    db: &Connection,
    project: &ProjectRecord,
    mut definition: Definition,
) -> Result<Definition> {
    let layers = [project.defaults.clone(), settings::get(db)?.defaults];
    if definition.uses_agent() {
        let default_agent = layers.iter().find_map(|layer| layer.agent.clone());
        let agent = definition.agent.or(default_agent).unwrap_or_else(|| rota_agent::catalog()[0].id.into());
        let mut for_this_agent = layers.iter().filter(|layer| layer.agent.as_ref() == Some(&agent));
        definition.model = definition.model.or_else(|| for_this_agent.find_map(|layer| layer.model.clone()));
        definition.agent = Some(agent);
    }
    for layer in layers.iter().filter(|_| definition.task.needs_agent()) {
        definition.max_turns = definition.max_turns.or(layer.max_turns);
        definition.max_tokens = definition.max_tokens.or(layer.max_tokens);
        definition.max_cost_usd = definition.max_cost_usd.or(layer.max_cost_usd);
    }
    // These defaults furnish a fresh worktree; the user's own checkout has all that already.
    if definition.mode != Mode::Heartbeat && project.checkout(definition.environment).is_none() {
        definition.setup = definition.setup.or_else(|| layers.iter().find_map(|layer| layer.setup.clone()));
        definition.copy = definition.copy.or_else(|| layers.iter().find_map(|layer| layer.copy.clone()));
    }
    Ok(definition)
}
