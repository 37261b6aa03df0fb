//! Submodules and nested repositories.

use std::path::Path;

use crate::clones::lfs_repo;
use crate::world::{Folder, NOTHING, Run, World};

const MODULE: &str = "vendor/my lib";

fn add_module(parent: &Folder, module: &Folder, path: &str) {
    parent.git(&["submodule", "add", &module.url(), path]);
    parent.git(&["commit", "--message=Add a submodule"]);
}

/// The library, a remote that has it as a submodule, and the remote's clone.
fn with_module(world: &World, flags: &[&str]) -> (Folder, Folder, Folder) {
    let (library, origin) = (world.repo("library"), world.repo("origin"));
    add_module(&origin, &library, MODULE);
    let project = world.clone(&origin, flags);
    (library, origin, project)
}

async fn assert_only_left_out(run: &Run, paths: &[&str]) {
    let snapshot = run.snapshot().await;
    assert_eq!(snapshot.left_out, paths);
    assert_eq!(snapshot.commit, None);
}

#[tokio::test]
async fn submodules_are_filled_to_any_depth_without_their_remotes() {
    let world = World::new();
    let (library, origin) = (world.repo("library"), world.repo("origin"));
    add_module(&library, &world.repo("inner"), "inner");
    add_module(&origin, &library, MODULE);
    let project = world.clone(&origin, &["--recurse-submodules"]);
    world.home.remove("library");
    world.home.remove("inner");
    project.at(MODULE).write("readme.txt", "the user's edit\n");
    let before = project.contents();
    let run = world.start(&project).await;
    let module = run.files.at(MODULE);
    assert_eq!([module.read("readme.txt"), module.read("inner/readme.txt")], ["one\n"; 2]);
    assert_only_left_out(&run, &[]).await;
    module.write("inner/readme.txt", "edited\n");
    assert_only_left_out(&run, &[MODULE]).await;
    run.remove().await;
    project.assert_untouched(&before);
}

#[tokio::test]
async fn a_submodule_commit_that_the_checkout_lacks_is_fetched() {
    let world = World::new();
    let (library, origin, project) = with_module(&world, &["--recurse-submodules", "--shallow-submodules"]);
    library.commit("readme.txt", "two\n");
    origin.git(&["submodule", "update", "--remote"]);
    origin.commit("readme.txt", "bumped\n");
    let run = world.start(&project).await;
    assert_eq!(run.files.at(MODULE).read("readme.txt"), "two\n");
    assert_only_left_out(&run, &[]).await;
}

#[tokio::test]
async fn a_partial_clone_of_a_submodule_is_filled() {
    let world = World::new();
    let flags = ["--recurse-submodules", "--filter=blob:none", "--also-filter-submodules"];
    let (library, origin, project) = with_module(&world, &flags);
    library.commit("readme.txt", "two\n");
    origin.git(&["submodule", "update", "--remote"]);
    origin.commit("readme.txt", "bumped\n");
    project.at(MODULE).git(&["fetch"]);
    let run = world.start(&project).await;
    assert_eq!(run.files.at(MODULE).read("readme.txt"), "two\n");
    assert_only_left_out(&run, &[]).await;
}

#[tokio::test]
async fn an_untouched_submodule_with_lfs_files_holds_no_work() {
    let world = World::new();
    let origin = world.repo("origin");
    add_module(&origin, &lfs_repo(&world, "library"), MODULE);
    let run = world.start(&world.clone(&origin, &["--recurse-submodules"])).await;
    let module = run.files.at(MODULE);
    assert_eq!(module.read("model.bin"), "weights\n");
    assert_only_left_out(&run, &[]).await;
    module.write("model.bin", "WEIGHTS\n");
    assert_only_left_out(&run, &[MODULE]).await;
}

#[tokio::test]
async fn edits_commits_and_stashes_in_a_submodule_are_reported() {
    let world = World::new();
    let (_, _, project) = with_module(&world, &["--recurse-submodules"]);
    let run = world.start(&project).await;
    let module = run.files.at(MODULE);
    module.write("new.txt", "untracked\n");
    assert_only_left_out(&run, &[MODULE]).await;
    module.git(&["stash", "--include-untracked"]);
    assert_only_left_out(&run, &[MODULE]).await;
    module.git(&["stash", "drop"]);
    module.commit("readme.txt", "two\n");
    run.files.git(&["commit", "--all", "--message=Bump"]);
    assert_only_left_out(&run, &[MODULE]).await;
}

#[tokio::test]
async fn moving_a_submodule_to_a_published_commit_is_a_change() {
    let world = World::new();
    let (library, _, project) = with_module(&world, &["--recurse-submodules"]);
    let run = world.start(&project).await;
    library.commit("readme.txt", "two\n");
    run.files.at(MODULE).git(&["pull", "origin", "main"]);
    assert_eq!(run.snapshot().await.left_out, NOTHING);
    assert_eq!(run.changes().await, [format!("Modified {MODULE}")]);
    run.worktree.reset_to(&run.base).await.unwrap();
    assert_eq!(run.files.at(MODULE).read("readme.txt"), "one\n");
    assert_only_left_out(&run, &[]).await;
}

#[tokio::test]
async fn an_uninitialised_submodule_stays_empty_and_files_put_in_it_are_reported() {
    let world = World::new();
    let (_, _, project) = with_module(&world, &[]);
    let run = world.start(&project).await;
    assert!(!run.files.at(MODULE).has("readme.txt"));
    assert_only_left_out(&run, &[]).await;
    run.files.at(MODULE).write("notes.txt", "new\n");
    assert_only_left_out(&run, &[MODULE]).await;
}

#[tokio::test]
async fn a_removed_submodule_is_a_change() {
    let world = World::new();
    let (_, _, project) = with_module(&world, &["--recurse-submodules"]);
    let run = world.start(&project).await;
    run.files.remove(MODULE);
    assert_eq!(run.changes().await, [format!("Deleted {MODULE}")]);
}

#[tokio::test]
async fn nested_repositories_are_reported_and_the_rest_is_kept() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    world.repo("data/worktrees/w1/added");
    run.files.commit("notes.txt", "new\n");
    world.repo("data/worktrees/w1/deep/cloned");
    run.files.git(&["init", "empty"]);
    assert_eq!(run.snapshot().await.left_out, ["added", "deep/cloned", "empty"]);
    assert_eq!(run.changes().await, ["Added notes.txt"]);
}

#[tokio::test]
async fn no_command_from_an_inner_repositorys_configuration_runs() {
    let world = World::new();
    let (_, _, project) = with_module(&world, &["--recurse-submodules"]);
    let run = world.start(&project).await;
    let nested = world.repo("data/worktrees/w1/nested");
    run.files.git(&["add", "nested"]);
    let command = world.recorder(Path::new("planted"), "cat");
    for inner in [nested, run.files.at(MODULE)] {
        inner.git(&["config", "core.fsmonitor", &command]);
        inner.git(&["config", "filter.planted.clean", &command]);
        inner.write(".gitattributes", "* filter=planted\n");
        inner.write("readme.txt", "two\n");
    }
    assert_only_left_out(&run, &["nested", MODULE]).await;
    run.worktree.reset_to(&run.base).await.unwrap();
    run.remove().await;
    assert_eq!(world.calls(), 0);
}
