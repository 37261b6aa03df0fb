//! Fetches are shared, and never prompt or hang.

use std::path::Path;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::world::{Folder, World, assert_says};

async fn pass(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// Makes a listener on loopback the project's remote.
async fn serve(project: &Folder, scheme: &str) -> TcpListener {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("{scheme}://{}/repo.git", listener.local_addr().unwrap());
    project.git(&["remote", "set-url", "origin", &url]);
    listener
}

/// Puts a script in the place of the remote's `git upload-pack`.
fn upload_pack(world: &World, project: &Folder, script: &str) {
    let command = world.recorder(Path::new("upload-pack"), script);
    project.git(&["config", "remote.origin.uploadpack", &command]);
}

#[tokio::test]
async fn runs_share_one_fetch_a_minute() {
    let world = World::new();
    let (origin, project) = world.cloned();
    upload_pack(&world, &project, "exec git upload-pack \"$@\"");
    let second = origin.commit("readme.txt", "two\n");
    let mut runs = JoinSet::new();
    for folder in ["", "src", "docs"].repeat(3) {
        let repository = world.open(&project.at(folder)).await;
        runs.spawn(async move { repository.base(None).await.unwrap().commit });
    }
    assert_eq!(runs.join_all().await, vec![second.clone(); 9]);

    let third = origin.commit("readme.txt", "three\n");
    let repository = world.open(&project).await;
    assert_eq!((repository.base(None).await.unwrap().commit, world.calls()), (second, 1));
    pass(60).await;
    assert_eq!((repository.base(None).await.unwrap().commit, world.calls()), (third, 2));
}

#[tokio::test]
async fn offline_the_last_known_commit_is_used_with_a_note() {
    let world = World::new();
    let (origin, project) = world.cloned();
    let repository = world.open(&project).await;
    let fetched = origin.commit("readme.txt", "two\n");
    repository.base(None).await.unwrap();
    world.home.remove("origin");
    pass(60).await;
    let base = repository.base(None).await.unwrap();
    assert_eq!(base.commit, fetched);
    assert_says(base.note.unwrap(), "Could not fetch main from origin, so its last known commit was used");
    assert_says(repository.base(Some("other")).await.unwrap_err(), "could not be fetched");
}

#[tokio::test]
async fn offline_a_later_fetch_by_the_user_counts() {
    let world = World::new();
    let (origin, project) = world.cloned();
    let repository = world.open(&project).await;
    repository.base(None).await.unwrap();
    let newest = origin.commit("readme.txt", "two\n");
    project.git(&["fetch"]);
    world.home.remove("origin");
    pass(60).await;
    assert_eq!(repository.base(None).await.unwrap().commit, newest);
}

#[tokio::test]
async fn a_remote_that_wants_a_password_gets_no_prompt() {
    let world = World::new();
    let (_, project) = world.cloned();
    world.recorder(Path::new("askpass"), "echo secret");
    let askpass = world.home.path.join("askpass").display().to_string();
    project.git(&["config", "core.askPass", &askpass]);
    let world = world.with_env(&[("GIT_ASKPASS", &askpass), ("SSH_ASKPASS", &askpass)]);
    let listener = serve(&project, "http").await;
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let mut lines = BufReader::new(&mut stream).lines();
            while lines.next_line().await.unwrap().is_some_and(|line| !line.is_empty()) {}
            let reply = "HTTP/1.1 401 Unauthorized\r\nWWW-Authenticate: Basic realm=\"git\"\r\n\
                Content-Length: 0\r\nConnection: close\r\n\r\n";
            stream.write_all(reply.as_bytes()).await.unwrap();
        }
    });
    let note = world.open(&project).await.base(None).await.unwrap().note.unwrap();
    // Git's words changed in 2.47.
    assert!(note.contains("password") || note.contains("prompts disabled"), "{note}");
    assert_eq!(world.calls(), 0);
}

#[tokio::test]
async fn a_silent_remote_is_given_up_and_git_is_ended() {
    let world = World::new();
    let (_, project) = world.cloned();
    let listener = serve(&project, "git").await;
    let repository = world.open(&project).await;
    let base = tokio::spawn(async move { repository.base(None).await });
    let (mut stream, _) = listener.accept().await.unwrap();
    pass(120).await;
    let base = base.await.unwrap().unwrap();
    assert_eq!(base.commit, project.head());
    assert_says(base.note.unwrap(), "did not finish in 120 seconds");
    let closed = tokio::time::timeout(Duration::from_secs(30), stream.read_to_end(&mut Vec::new())).await;
    assert!(closed.is_ok(), "git still holds the connection");
}

#[tokio::test]
async fn a_lingering_connection_sharer_does_not_hold_up_a_fetch() {
    let world = World::new();
    let (origin, project) = world.cloned();
    let commit = origin.commit("readme.txt", "two\n");
    // Like SSH's ControlPersist, it outlives git with git's standard error open.
    let sharer = "while [ -e \"$0\" ]; do sleep 0.2; done </dev/null >/dev/null &";
    upload_pack(&world, &project, &format!("{sharer}\nexec git upload-pack \"$@\""));
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_eq!((base.commit, base.note), (commit, None));
}

#[tokio::test]
async fn the_note_gives_the_cause_without_warnings_or_credentials() {
    let world = World::new();
    let (_, project) = world.cloned();
    let script = "echo 'Warning: Permanently added a host' >&2\n\
        echo \"fatal: no entry to 'https://me:s3cret@example.invalid/a@b'\" >&2; exit 1";
    upload_pack(&world, &project, script);
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_says(base.note.unwrap(), "(no entry to 'https://example.invalid/a@b')");
}
