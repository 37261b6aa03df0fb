//! What a definition is likely to use in a month, and which of its limits would not hold.

use jiff::{SignedDuration, Timestamp};
use rota_api::{AutomationId, Definition, Forecast, GetForecast, Settings};
use rusqlite::Connection;

use super::gauge::price_of;
use crate::automation::defaults;
use crate::engine::Core;
use crate::error::Result;
use crate::store::{projects, runs, settings};
use crate::{agents, clock, workspace};

const DAYS: u64 = 30;
const SAMPLE: u32 = 20;

pub async fn forecast(core: &Core, request: GetForecast) -> Result<Forecast> {
    let GetForecast { project, mut definition, automation } = request;
    if definition.uses_agent() && definition.agent.is_none() {
        definition.agent = agents::unnamed(core, &project).await?;
    }
    let (definition, settings) = core.store.read(|db| {
        Ok((defaults::with_defaults(db, &projects::get(db, &project)?, definition)?, settings::get(db)?))
    })?;
    let costs = core.store.read(|db| recent_costs(db, &definition, automation.as_ref()))?;
    let (mut on_subscription, mut warnings) = (false, Vec::new());
    if let Some(id) = definition.agent.as_ref().filter(|_| definition.task.needs_agent()) {
        let chosen = definition.env.keys().chain(&definition.secrets).cloned().collect();
        let mut environment = core.tools().await.environment.clone();
        on_subscription = agents::find(core, id)
            .await?
            .is_ok_and(|agent| agents::keep_billing(&agent, &mut environment, &chosen));
        let agent = agents::describe(core, id).await?;
        let model = definition.model.clone().or(agent.check.and_then(|check| check.default_model));
        warnings = loose_caps(&definition, &agent.label, agents::known(id), model, &settings);
    }
    Ok(Forecast {
        runs: runs_ahead(&definition, clock::now())?,
        cost_per_run_usd: (!costs.is_empty()).then(|| costs.iter().sum::<f64>() / costs.len() as f64),
        sampled_runs: costs.len() as u32,
        on_subscription,
        sandbox: workspace::sandboxing(core, definition.permissions).await,
        warnings,
    })
}

fn runs_ahead(definition: &Definition, now: Timestamp) -> Result<Option<u64>> {
    let Some(schedule) = &definition.schedule else { return Ok(None) };
    let slots =
        schedule.timeline(now)?.slots_between(now, now + SignedDuration::from_hours(24 * DAYS as i64));
    let caps = [
        definition.max_runs.map(|runs| runs.get().into()),
        definition.budget.daily.runs.map(|runs| runs.saturating_mul(DAYS)),
        definition.budget.monthly.runs,
    ];
    Ok(Some(caps.into_iter().flatten().fold(slots.map_or(0, |slots| slots.count), u64::min)))
}

fn recent_costs(
    db: &Connection,
    definition: &Definition,
    automation: Option<&AutomationId>,
) -> Result<Vec<f64>> {
    let own = automation.map(|id| runs::last_ended(db, id, SAMPLE)).transpose()?.unwrap_or_default();
    let alike = |run: &runs::RunRecord| {
        (&run.definition.agent, &run.definition.model) == (&definition.agent, &definition.model)
    };
    let own: Vec<_> = own.into_iter().filter(alike).filter_map(|run| run.spend.cost_usd).collect();
    match &definition.agent {
        Some(agent) if own.is_empty() && definition.task.needs_agent() => {
            runs::costs_of_agent(db, agent, definition.model.as_deref(), SAMPLE)
        }
        _ => Ok(own),
    }
}

fn loose_caps(
    definition: &Definition,
    agent: &str,
    known: Option<&rota_agent::Known>,
    model: Option<String>,
    settings: &Settings,
) -> Vec<String> {
    let has_price = model.is_some_and(|model| price_of(&settings.prices, &model).is_some());
    let (reports_cost, in_turn) =
        known.map_or((false, false), |known| (known.reports_cost, known.reports_in_turn));
    let (run_dollars, budget) = (definition.max_cost_usd.is_some(), definition.budget);
    let any_dollars = run_dollars || budget.daily.cost_usd.or(budget.monthly.cost_usd).is_some();
    let is_unpriced = !reports_cost && !has_price;
    let warnings = [
        (
            any_dollars && is_unpriced,
            format!(
                "{agent} is not known to report its cost, and Settings has no price for this model. A cap in dollars may never be reached."
            ),
        ),
        (
            !in_turn && (run_dollars || definition.max_tokens.is_some()),
            format!(
                "{agent} may tell what it has used only at the end, so a cap on tokens or dollars cannot stop it in mid-run. A cap on turns or time can."
            ),
        ),
        (
            in_turn && run_dollars && reports_cost && !has_price,
            format!(
                "{agent} reports its cost only at the end. For the cap in dollars to stop it in mid-run, choose a model that has a price in Settings."
            ),
        ),
    ];
    warnings.into_iter().filter(|(holds, _)| *holds).map(|(_, warning)| warning).collect()
}
