//! Fetches one branch into a ref of Rota's own, at most once a minute.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use tokio::sync::Mutex;
use tokio::time::Instant;

use super::target::Branch;
use crate::{Repository, Result, WorkspaceError};

const FRESH_FOR: Duration = Duration::from_secs(60);
const DEADLINE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub(super) enum Fetched {
    Done,
    NoSuchBranch,
    Failed(String),
}

struct Attempt {
    wall_clock: SystemTime,
    steady_clock: Instant,
    fetched: Fetched,
}

impl Attempt {
    /// The steady clock stops during sleep and the wall clock can be set back, so both must agree.
    fn is_fresh(&self) -> bool {
        self.steady_clock.elapsed() < FRESH_FOR && self.wall_clock.elapsed().is_ok_and(|age| age < FRESH_FOR)
    }
}

type LastFetch = Arc<Mutex<Option<Attempt>>>;

/// The last fetch of each branch of each repository.
#[derive(Default)]
pub(crate) struct Fetches(Mutex<HashMap<(PathBuf, String), LastFetch>>);

impl Repository {
    pub(super) async fn fetch(&self, branch: &Branch) -> Result<Fetched> {
        let key = (self.common_dir.clone(), branch.fetched_ref());
        let last = self.checkout.git.fetches.0.lock().await.entry(key).or_default().clone();
        let mut last = last.lock().await;
        if let Some(attempt) = last.as_ref().filter(|attempt| attempt.is_fresh()) {
            return Ok(attempt.fetched.clone());
        }
        let command = self
            .checkout
            .command("fetch")
            .args(["--quiet", "--no-write-fetch-head", "--no-auto-maintenance", "--no-tags", "--no-prune"])
            .args(["--no-recurse-submodules", "--refmap=", "--", &branch.remote])
            .arg(format!("+refs/heads/{}:{}", branch.name, branch.fetched_ref()));
        let fetched = match command.deadline(DEADLINE).run().await {
            Ok(_) => Fetched::Done,
            Err(WorkspaceError::Command { message, .. }) if message.contains("couldn't find remote ref") => {
                Fetched::NoSuchBranch
            }
            Err(WorkspaceError::Command { message, .. }) => Fetched::Failed(cause(&message)),
            Err(error @ WorkspaceError::TimedOut { .. }) => Fetched::Failed(error.to_string()),
            Err(error) => return Err(error),
        };
        *last = Some(Attempt {
            wall_clock: SystemTime::now(),
            steady_clock: Instant::now(),
            fetched: fetched.clone(),
        });
        Ok(fetched)
    }
}

/// Git and SSH give the cause first, after any warnings, and general advice last.
fn cause(message: &str) -> String {
    let line = message.lines().find(|line| !line.to_lowercase().starts_with("warning:"));
    line.unwrap_or(message).trim_start_matches("fatal: ").to_owned()
}
