//! The git directory that a sandboxed program gets, and what a sandbox is told about a repository.

use crate::world::{Folder, Run, World, assert_says};
use rota_workspace::Oid;

/// Puts the pointer in place, as a sandbox does.
async fn enter<'a>(world: &World, run: &'a Run, head: &Oid) -> &'a Folder {
    let private = run.worktree.private_git(&world.home.at("data/git \"1\"").path, head).await.unwrap();
    run.files.write(".git", std::fs::read(private.pointer).unwrap());
    &run.files
}

#[tokio::test]
async fn it_is_clean_at_a_snapshot_and_knows_the_remotes_and_branches() {
    let world = World::new();
    let (origin, project) = world.cloned();
    let run = world.start(&project).await;
    run.files.write("new.txt", "new\n");
    run.files.remove("readme.txt");
    let head = run.snapshot().await.commit.unwrap();
    let files = enter(&world, &run, &head).await;
    assert_eq!((files.git(&["status", "--short"]), files.head()), (String::new(), head));
    assert_eq!(files.git(&["remote", "get-url", "origin"]), origin.url());
    assert_eq!(files.refs("refs"), "refs/heads/main\nrefs/remotes/origin/HEAD\nrefs/remotes/origin/main");
}

#[tokio::test]
async fn its_commits_and_settings_never_reach_the_repository() {
    let world = World::new();
    let project = world.repo("project");
    world.home.write(".gitconfig", "");
    let run = world.start(&project).await;
    let before = project.contents();
    let files = enter(&world, &run, &run.base).await;
    files.git(&["switch", "main"]);
    files.git(&["config", "alias.a", "b"]);
    let commit = files.commit("new.txt", "new\n");
    assert_eq!(files.git(&["log", "-1", "--format=%an"]), "Rota");
    project.assert_untouched(&before);
    assert!(!project.try_git(&["cat-file", "-e", &commit.to_string()]).status.success());
    assert_eq!(run.changes().await, ["Added new.txt"]);
}

#[tokio::test]
async fn a_shallow_sparse_partial_clone_can_be_committed_to() {
    let world = World::new();
    let origin = world.repo("origin");
    origin.commit("readme.txt", "two\n");
    let project = world.clone(&origin, &["--depth=1", "--sparse", "--filter=blob:none"]);
    let run = world.start(&project).await;
    let files = enter(&world, &run, &run.base).await;
    files.commit("readme.txt", "three\n");
    assert_eq!(files.git(&["diff", "--name-only", "HEAD^"]), "readme.txt");
    assert_eq!(files.git(&["rev-list", "--count", "HEAD"]), "2");
    assert_eq!(files.git(&["show", "HEAD:src/lib.txt"]), "library");
}

#[tokio::test]
async fn lfs_files_are_restored_from_the_users_store() {
    let world = World::new();
    let project = world.repo("project");
    project.git(&["lfs", "install", "--local"]);
    project.git(&["lfs", "track", "*.bin"]);
    project.commit("big.bin", "large\n");
    let run = world.start(&project).await;
    let files = enter(&world, &run, &run.base).await;
    files.write("big.bin", "changed\n");
    files.git(&["stash"]);
    assert_eq!(files.read("big.bin"), "large\n");
}

#[tokio::test]
async fn a_folder_that_was_used_is_refused() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    let folder = world.home.at("data/git").path;
    run.worktree.private_git(&folder, &run.base).await.unwrap();
    assert_says(run.worktree.private_git(&folder, &run.base).await.unwrap_err(), "place for a git directory");
}

#[tokio::test]
async fn borrowed_objects_are_visible_and_other_folders_are_not() {
    let world = World::new();
    let origin = world.repo("origin");
    let project = world.clone(&origin, &["--reference=origin"]);
    let list = ".git/objects/info/alternates";
    project.write(list, format!("{}{}\n", project.read(list), world.home.path.display()));
    let paths = world.open(&project).await.visible_paths();
    assert_eq!(paths, [project.path.join(".git"), origin.path.join(".git/objects")]);
}

#[tokio::test]
async fn the_settings_of_submodules_and_a_hooks_folder_can_start_programs_too() {
    let world = World::new();
    let project = world.repo("project");
    project.git(&["submodule", "add", &world.repo("library").url(), "vendor/library"]);
    project.git(&["config", "core.hooksPath", "docs"]);
    let paths = world.open(&project).await.executable_settings();
    for path in [".git/config", ".git/hooks", ".git/modules/vendor/library/config", "docs"] {
        assert!(paths.contains(&project.path.join(path)), "{path}");
    }
}
