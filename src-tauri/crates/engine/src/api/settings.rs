//! The `settings.*` calls.

use std::sync::Arc;

use rota_api::{ApiError, Defaults, Definition, GetSettings, SaveSettings, Settings, Task};

use crate::engine::Core;
use crate::error::{Error, Result};
use crate::store::settings;
use crate::{agents, queue};

const MOST_RUNS: u32 = 256;
const MOST_QUIET_SECONDS: f64 = 3_600.0;
const MOST_TOKENS: u32 = 100_000_000;
const MOST_MINUTES: f64 = 30.0 * 24.0 * 60.0;

pub async fn get(core: &Arc<Core>, _: GetSettings) -> Result<Settings> {
    core.store.read(settings::get)
}

pub async fn save(core: &Arc<Core>, request: SaveSettings) -> Result<Settings> {
    let mut settings = request.settings;
    check(&settings)?;
    settings.defaults = accept_defaults(core, settings.defaults)?;
    let judge = Defaults { agent: settings.judge_agent, model: settings.judge_model, ..Defaults::default() };
    let judge = accept_defaults(core, judge).map_err(|Error(error)| {
        let field = format!("judge_{}", error.field.as_deref().unwrap_or("agent"));
        error.field(field)
    })?;
    (settings.judge_agent, settings.judge_model) = (judge.agent, judge.model);
    core.store.write(|tx| settings::save(tx, &settings))?;
    queue::advance(core);
    Ok(settings)
}

fn check(settings: &Settings) -> Result<(), ApiError> {
    for (field, runs) in
        [("max_agent_runs", settings.max_agent_runs), ("max_shell_runs", settings.max_shell_runs)]
    {
        super::within("number of runs at once", Some(runs), 0, MOST_RUNS)
            .map_err(|error| error.field(field))?;
    }
    let limits = [
        ("approval_minutes", settings.approval_minutes),
        ("stall_minutes", settings.stall_minutes),
        ("setup_minutes", settings.setup_minutes),
    ];
    if let Some((field, _)) =
        limits.into_iter().find(|(_, minutes)| !(*minutes > 0.0 && *minutes <= MOST_MINUTES))
    {
        let message = format!("A time limit must be above 0 and at most {MOST_MINUTES} minutes (30 days).");
        return Err(ApiError::invalid(message).field(field));
    }
    if !(0.0..=MOST_QUIET_SECONDS).contains(&settings.quiet_seconds) {
        let message = format!("The quiet time must be from 0 to {MOST_QUIET_SECONDS} seconds.");
        return Err(ApiError::invalid(message).field("quiet_seconds"));
    }
    super::within("context size", Some(settings.context_tokens), 0, MOST_TOKENS)
        .map_err(|error| error.field("context_tokens"))?;
    if settings.api_port == Some(0) {
        let refusal = ApiError::invalid("The port must be from 1 to 65535.").field("api_port");
        return Err(refusal.hint("Leave it empty to let the system choose."));
    }
    Ok(())
}

/// Defaults end up in definitions, so the definitions' own validator judges them.
pub fn accept_defaults(core: &Core, defaults: Defaults) -> Result<Defaults> {
    let Defaults { agent, model, setup, copy } = defaults;
    let blank = Definition::new("Defaults", Task::Prompt("None".into()));
    let sample = Definition { agent, model, setup, copy, ..blank }.tidy();
    sample.validate()?;
    let Definition { agent, model, setup, copy, .. } = sample;
    if model.is_some() && agent.is_none() {
        let refusal =
            ApiError::invalid("A model needs an agent beside it, since models belong to one agent.");
        return Err(refusal.hint("Choose the agent first.").field("model").into());
    }
    Ok(Defaults { agent: agent.map(|name| agents::resolve(core, &name)).transpose()?, model, setup, copy })
}
