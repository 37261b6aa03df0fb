//! Which commit a worktree starts from.

use rota_workspace::{Base, WorkspaceError};

use crate::world::{World, assert_says};

#[tokio::test]
async fn the_default_base_is_the_remotes_newest_commit_whatever_is_checked_out() {
    let world = World::new();
    let (origin, project) = world.cloned();
    project.git(&["switch", "--create", "feature"]);
    project.commit("feature.txt", "mine\n");
    let commit = origin.commit("readme.txt", "two\n");
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_eq!(base, Base { name: "main".into(), commit, note: None });
}

#[tokio::test]
async fn every_spelling_of_a_branch_is_fetched() {
    let world = World::new();
    let (origin, project) = world.cloned();
    let newest = origin.commit("readme.txt", "two\n");
    let repository = world.open(&project).await;
    for name in ["", " main ", "origin/main", "refs/heads/main", "refs/remotes/origin/main", "origin/HEAD"] {
        assert_eq!(repository.base(Some(name)).await.unwrap().commit, newest, "{name:?}");
    }
}

#[tokio::test]
async fn a_branch_that_only_the_remote_has_is_found() {
    let world = World::new();
    let (origin, project) = world.cloned();
    origin.git(&["switch", "--create", "release/été"]);
    let commit = origin.commit("readme.txt", "two\n");
    assert_eq!(world.open(&project).await.base(Some("release/été")).await.unwrap().commit, commit);
}

#[tokio::test]
async fn a_tag_or_a_commit_needs_no_remote() {
    let world = World::new();
    let (_, project) = world.cloned();
    let first = project.head();
    project.git(&["tag", "--annotate", "--message=One", "v1"]);
    project.commit("readme.txt", "two\n");
    world.home.remove("origin");
    let repository = world.open(&project).await;
    for name in ["v1", &first.to_string(), &first.to_string()[..8]] {
        let base = repository.base(Some(name)).await.unwrap();
        assert_eq!((&base.commit, base.note), (&first, None));
    }
}

#[tokio::test]
async fn with_no_remote_the_local_default_branch_is_used() {
    let world = World::new();
    let project = world.repo("project");
    let commit = project.head();
    project.git(&["switch", "--create", "feature"]);
    project.commit("feature.txt", "mine\n");
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_eq!(base, Base { name: "main".into(), commit, note: None });
}

#[tokio::test]
async fn a_guessed_default_branch_is_noted() {
    let world = World::new();
    let project = world.repo("project");
    project.git(&["branch", "--move", "red"]);
    project.git(&["branch", "blue"]);
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_says(base.note.unwrap(), "the checked-out red was used");
}

#[tokio::test]
async fn unpushed_commits_are_left_out_with_a_note() {
    let world = World::new();
    let (origin, project) = world.cloned();
    project.commit("readme.txt", "mine\n");
    let base = world.open(&project).await.base(None).await.unwrap();
    assert_eq!(base.commit, origin.head());
    assert_says(base.note.unwrap(), "has 1 commit that origin lacks");
}

#[tokio::test]
async fn a_branch_that_was_never_pushed_is_used_with_a_note() {
    let world = World::new();
    let (_, project) = world.cloned();
    project.git(&["switch", "--create", "feature"]);
    let commit = project.commit("feature.txt", "mine\n");
    let base = world.open(&project).await.base(Some("feature")).await.unwrap();
    assert_eq!(base.commit, commit);
    assert_says(base.note.unwrap(), "origin has no branch feature");
}

#[tokio::test]
async fn an_unknown_base_is_refused() {
    let world = World::new();
    let (origin, project) = world.cloned();
    for folder in [origin, project] {
        let repository = world.open(&folder).await;
        for name in ["mian", "--all", "two words", "*", "a:b", "nul\0"] {
            let outcome = repository.base(Some(name)).await;
            assert!(matches!(outcome, Err(WorkspaceError::UnknownBase(_))), "{name:?}: {outcome:?}");
        }
    }
}
