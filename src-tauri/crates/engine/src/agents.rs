//! Finds, checks and installs the agent programs.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rota_agent::{Agent, AgentError, Environment, Known, Probe, catalog};
use rota_api::{AgentCheck, AgentInfo, AgentOption, ApiError, Choice, Event, ProjectId};

use crate::clock;
use crate::engine::Core;
use crate::error::{Error, Result, sentence};
use crate::store::{parking, projects, settings};

/// What the engine has learnt about agents since it started.
#[derive(Default)]
pub struct Agents(Mutex<State>);

#[derive(Default)]
struct State {
    checks: HashMap<String, AgentCheck>,
    installing: HashSet<String>,
}

impl Agents {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget_check(&self, id: &str) {
        self.state().checks.remove(id);
    }
}

pub fn known(id: &str) -> Option<&'static Known> {
    catalog().iter().find(|known| known.id == id)
}

pub fn adapters(core: &Core) -> PathBuf {
    core.data_folder.join("adapters")
}

/// The known agents, then the user's own.
fn ids(core: &Core) -> Result<Vec<String>> {
    let custom = core.store.read(settings::custom_agents)?.into_keys().filter(|id| known(id).is_none());
    Ok(catalog().iter().map(|known| known.id.to_owned()).chain(custom).collect())
}

/// The id of the agent that a person means by `name`.
pub fn resolve(core: &Core, name: &str) -> Result<String> {
    let ids = ids(core)?;
    ids.iter().find(|id| id.eq_ignore_ascii_case(name.trim())).cloned().ok_or_else(|| {
        let hint = format!("Choose one of {}, or register it with `rota agent add`.", ids.join(", "));
        ApiError::invalid(format!("There is no agent named “{name}”.")).hint(hint).field("agent").into()
    })
}

/// The outer error is Rota's own; the inner one says why the agent cannot be started.
pub async fn find(core: &Core, id: &str) -> Result<Result<Agent, AgentError>> {
    let environment = &core.tools().await.environment;
    Ok(match core.store.read(settings::custom_agents)?.get(id) {
        Some(custom) => Agent::custom(id, &custom.command, &custom.env, environment)
            .map(|agent| agent.with_state(custom.state.clone())),
        None => Agent::find(id, &adapters(core), environment),
    })
}

pub async fn list(core: &Core) -> Result<Vec<AgentInfo>> {
    futures::future::try_join_all(ids(core)?.iter().map(|id| describe(core, id))).await
}

/// Takes out an API key that Rota merely inherited, where it would override a subscription. True if the
/// subscription then pays.
pub fn keep_billing(agent: &Agent, environment: &mut Environment, chosen: &BTreeSet<String>) -> bool {
    let keys = agent.key_variables();
    if !agent.has_subscription(environment) || keys.iter().any(|key| chosen.contains(*key)) {
        return false;
    }
    environment.retain(|name, _| !keys.contains(&name.as_str()));
    true
}

/// For an automation that names no agent: the first that is installed, unless a default will fill it in.
pub async fn unnamed(core: &Core, project: &ProjectId) -> Result<Option<String>> {
    let default =
        |db: &_| Ok(projects::get(db, project)?.defaults.agent.or(settings::get(db)?.defaults.agent));
    if core.store.read(default)?.is_some() {
        return Ok(None);
    }
    Ok(list(core).await?.into_iter().find(|agent| agent.program.is_some()).map(|agent| agent.id))
}

pub async fn describe(core: &Core, id: &str) -> Result<AgentInfo> {
    let program = find(core, id).await?.ok().map(|agent| agent.program.display().to_string());
    let custom = core.store.read(settings::custom_agents)?.contains_key(id);
    let known = known(id).filter(|_| !custom);
    let parked_until = core.store.read(|db| parking::until(db, id, clock::now()))?;
    let state = core.agents.state();
    Ok(AgentInfo {
        parked_until,
        id: id.into(),
        label: known.map_or(id, |known| known.label).into(),
        custom,
        program,
        pinned_version: known.map(|known| known.version.into()),
        installing: state.installing.contains(id),
        check: state.checks.get(id).cloned(),
    })
}

pub async fn check(core: &Core, id: &str) -> Result<AgentInfo> {
    let probe = match find(core, id).await? {
        Ok(agent) => rota_agent::probe(&core.launcher, &agent, &core.tools().await.environment).await,
        Err(error) => Err(error),
    };
    core.agents.state().checks.insert(id.into(), findings(id, probe));
    core.store.announce(Event::AgentsChanged);
    describe(core, id).await
}

/// Refuses a model that the agent is known not to offer.
pub async fn check_model(core: &Core, id: &str, model: &str) -> Result<()> {
    let known = describe(core, id).await?.check.filter(|check| check.problem.is_none());
    let offered = match known {
        Some(check) => check.models,
        None => check(core, id).await?.check.unwrap_or_default().models,
    };
    if offered.is_empty() || offered.iter().any(|choice| choice.id == model) {
        return Ok(());
    }
    let refusal = ApiError::invalid(format!("{id} has no model with the id “{model}”.")).field("model");
    Err(refusal.hint("Choose one that `capabilities` lists.").into())
}

fn findings(id: &str, probe: Result<Probe, AgentError>) -> AgentCheck {
    let (probe, problem, remedy) = match probe {
        Ok(probe) if probe.signed_in == Some(false) => {
            let remedy = known(id).map_or("Sign in with the agent's own command.", |known| known.sign_in);
            (probe, Some("It is signed out.".into()), Some(remedy.into()))
        }
        Ok(probe) => (probe, None, None),
        Err(error) => {
            let nothing = Probe { signed_in: None, version: None, offer: Default::default() };
            (nothing, Some(sentence(error.message)), error.hint)
        }
    };
    let choices = |choices: Vec<rota_agent::Choice>| {
        choices.into_iter().map(|choice| Choice { id: choice.id, name: choice.name }).collect()
    };
    let options = probe.offer.options.into_iter().map(|option| AgentOption {
        id: option.id,
        name: option.name,
        default: option.current,
        choices: choices(option.choices),
    });
    AgentCheck {
        signed_in: probe.signed_in,
        version: probe.version,
        options: options.collect(),
        models: choices(probe.offer.models),
        default_model: probe.offer.model,
        problem,
        remedy,
    }
}

/// The install goes on if the client that asked for it goes away.
pub async fn install(core: &Arc<Core>, id: &str) -> Result<AgentInfo> {
    if describe(core, id).await?.custom {
        return Err(ApiError::invalid(format!("{id} is your own command, which Rota cannot install.")).into());
    }
    if !core.agents.state().installing.insert(id.into()) {
        return Err(ApiError::conflict(format!("{id} is already being installed.")).into());
    }
    core.store.announce(Event::AgentsChanged);
    let task = core.work.spawn(download(core.clone(), id.into()));
    task.await.map_err(|error| Error::internal(error.to_string()))??;
    check(core, id).await
}

async fn download(core: Arc<Core>, id: String) -> Result<()> {
    let progress = |line| core.store.announce(Event::InstallProgress { agent: id.clone(), line });
    let (folder, environment) = (adapters(&core), &core.tools().await.environment);
    let install = rota_agent::install(&core.launcher, &id, &folder, environment, progress);
    let result = core.quitting.run_until_cancelled(install).await;
    core.agents.state().installing.remove(&id);
    core.store.announce(Event::AgentsChanged);
    Ok(result.ok_or_else(|| Error::unavailable("Rota quit before the install had ended", None))??)
}
