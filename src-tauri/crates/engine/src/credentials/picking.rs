//! Picks connections for a task: those that it names with `#`, and those that it plainly needs.

use std::path::Path;

use rota_api::{Definition, Permissions, ProjectId, SuggestedConnection, Task};
use rusqlite::Connection;

use super::logins;
use crate::engine::Core;
use crate::error::Result;
use crate::store::connections::{self, AWS, GITHUB};
use crate::store::projects;

/// These mean GitHub in any project.
const GH_COMMANDS: &[&str] =
    &["gh pr", "gh issue", "gh api", "gh run", "gh release", "gh search", "gh workflow"];
/// These mean GitHub in a project that is kept there.
#[rustfmt::skip]
const FORGE_WORDS: &[&str] = &[
    "pull request", "pull requests", "pr", "prs", "github", "dependabot", "open issues", "new issues", "stale issues",
    "closed issues", "triage issues", "issue tracker", "workflow runs", "ci runs", "ci failures",
];
const AWS_WORDS: &[&str] = &["aws", "cloudwatch", "cloudtrail", "ec2", "s3 bucket", "s3 buckets"];

/// Adds the connections that the prompt mentions. A mention that the saved prompt had already picks
/// nothing, or an edit of something else would grant what an agent wrote, or what a person took away.
pub fn pick_mentioned(
    db: &Connection,
    mut definition: Definition,
    saved: Option<&Task>,
) -> Result<Definition> {
    let (mentions, old) = (definition.task.mentions(), saved.map(Task::mentions).unwrap_or_default());
    let known = connections::list(db)?.into_iter().map(|spec| spec.name);
    definition.connections.extend(known.filter(|name| mentions.contains(name) && !old.contains(name)));
    Ok(definition.tidy())
}

pub async fn suggest(core: &Core, project: &ProjectId, task: &Task) -> Result<Vec<SuggestedConnection>> {
    let (project, specs) = core.store.read(|db| Ok((projects::get(db, project)?, connections::list(db)?)))?;
    let (mentions, text) = (task.mentions(), spaced(task.text()));
    let said = |phrases: &[&str]| {
        phrases
            .iter()
            .find(|words| text.contains(&spaced(words)))
            .map(|words| format!("Its task says “{words}”"))
    };
    let mut suggestions = Vec::new();
    for name in specs.into_iter().map(|spec| spec.name) {
        let mentioned = mentions.contains(&name);
        let why = match name.as_str() {
            _ if mentioned => Some(format!("Its task says #{name}")),
            GITHUB => match said(FORGE_WORDS) {
                Some(why) if is_on_github(core, &project.path).await => {
                    Some(format!("{why}, and the project is on GitHub"))
                }
                _ => said(GH_COMMANDS),
            },
            AWS => said(AWS_WORDS),
            other => said(&[other]),
        };
        suggestions.extend(why.map(|why| SuggestedConnection { name, mentioned, why: format!("{why}.") }));
    }
    Ok(suggestions)
}

/// Adds the suggested connections to a person's draft, and gives the reasons to review that.
pub async fn offer(core: &Core, project: &ProjectId, definition: &mut Definition) -> Result<Vec<String>> {
    let mut concerns = Vec::new();
    for SuggestedConnection { name, mentioned, why } in suggest(core, project, &definition.task).await? {
        if name == GITHUB {
            if !is_signed_in_to_github(core).await {
                let remedy = "Run `gh auth login` first, or remove the connection.";
                concerns
                    .push(format!("{why} It needs the connection github, but gh is not signed in. {remedy}"));
            }
        } else if !mentioned {
            concerns
                .push(format!("{why} So the connection {name} is picked; remove it if it is not needed."));
        }
        definition.connections.push(name);
    }
    Ok(concerns)
}

/// Adds to an agent's definition what it mentions, and `github` to a new one that would fail without it.
/// Either is a privilege, so a person has to accept the definition.
pub async fn propose(
    core: &Core,
    project: &ProjectId,
    mut definition: Definition,
    saved: Option<&Task>,
) -> Result<Definition> {
    if saved.is_none()
        && suggest(core, project, &definition.task).await?.iter().any(|suggested| suggested.name == GITHUB)
        && is_signed_in_to_github(core).await
    {
        definition.connections.push(GITHUB.into());
    }
    core.store.read(|db| pick_mentioned(db, definition, saved))
}

/// A person's draft without the one grant that needs no review: their own `gh` login, with nothing added
/// to it, for an agent that must ask before it writes.
pub fn beyond_routine(db: &Connection, definition: &Definition) -> Result<Definition> {
    let mut rest = definition.clone();
    let is_plain = Some(connections::get(db, GITHUB)?) == connections::built_in(GITHUB);
    if is_plain && definition.permissions == Permissions::Ask && definition.task.needs_agent() {
        rest.connections.retain(|name| name != GITHUB);
    }
    Ok(rest)
}

async fn is_signed_in_to_github(core: &Core) -> bool {
    matches!(logins::github_token(core).await, Ok(Some(_)))
}

async fn is_on_github(core: &Core, folder: &str) -> bool {
    let Ok(Some(repository)) = core.tools().await.git.open(Path::new(folder)).await else { return false };
    let is_github = |host: &String| ["github.com", "ssh.github.com"].contains(&host.as_str());
    repository.remote_hosts().await.is_ok_and(|hosts| hosts.iter().any(is_github))
}

/// The words in lower case, each between spaces, so that only whole words match.
fn spaced(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
}
