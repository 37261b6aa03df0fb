//! Notices work that a turn committed or stashed and then moved away from. A snapshot of the files lacks it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use rota_api::NoteLevel;

use crate::store::new_id;
use crate::turn::Turn;

const MOST_REFLOG_BYTES: u64 = 1 << 20;

/// The git directory that a turn's programs write to. It may be the agent's own, so git is never run on it.
#[derive(Default)]
pub struct History {
    git_dir: Option<PathBuf>,
    is_private: bool,
    /// The length of HEAD's reflog when the turn began.
    known_bytes: u64,
}

impl History {
    pub fn at(git_dir: PathBuf, is_private: bool) -> Self {
        let known_bytes = git_dir.join("logs/HEAD").metadata().map_or(0, |reflog| reflog.len());
        Self { git_dir: Some(git_dir), is_private, known_bytes }
    }

    /// Tells of such work once. A private directory would go with the turn, so it is kept.
    pub fn keep_if_needed(&mut self, turn: &mut Turn<'_>) {
        let has_stash = self.is_private
            && self.git_dir.as_ref().is_some_and(|git_dir| git_dir.join("refs/stash").is_file());
        let abandoned = self.reflog().ok().and_then(|reflog| abandoned_commit(&reflog));
        let Some(git_dir) = self.git_dir.take_if(|_| has_stash || abandoned.is_some()) else { return };
        let what = abandoned.map_or("It left a stash".into(), |commit| {
            format!("It made commit {commit:.12} and moved away from it")
        });
        let place = if self.is_private {
            let kept = turn.core.data_folder.join("set-aside").join(new_id());
            turn.surroundings.keep_at_end = Some((git_dir, kept.clone()));
            let caution = if turn.surroundings.loan.mask.is_empty() {
                ""
            } else {
                ", in which secrets are not masked,"
            };
            format!("Its git directory{caution} is kept at {}", kept.display())
        } else {
            "It is in your repository.".into()
        };
        turn.transcript.note(
            NoteLevel::Warning,
            format!("{what}, so that work may not be among the changed files. {place}"),
        );
    }

    fn reflog(&self) -> io::Result<String> {
        let path = self.git_dir.as_ref().ok_or(io::ErrorKind::NotFound)?.join("logs/HEAD");
        // Opening a pipe would wait for ever.
        if !fs::symlink_metadata(&path)?.is_file() {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(self.known_bytes))?;
        file.take(MOST_REFLOG_BYTES).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// The last commit that was made, if a checkout or a reset has left HEAD elsewhere. A line is
/// "OLD NEW WHO WHEN\tWHAT".
fn abandoned_commit(reflog: &str) -> Option<String> {
    let moves: Vec<_> =
        reflog.lines().filter_map(|line| Some((line.split(' ').nth(1)?, line.split_once('\t')?.1))).collect();
    let (made, _) = moves.iter().rfind(|(_, what)| what.starts_with("commit"))?;
    let (head, how) = moves.last()?;
    let is_id = made.bytes().all(|byte| byte.is_ascii_hexdigit());
    (is_id && head != made && (how.starts_with("checkout") || how.starts_with("reset")))
        .then(|| made.to_string())
}
