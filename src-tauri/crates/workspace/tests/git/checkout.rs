//! Snapshots of the user's own checkout, around a local run.

use crate::world::{Folder, NOTHING, World, changes};

async fn edits(world: &World, project: &Folder, work: impl FnOnce()) -> Vec<String> {
    let repository = world.open(project).await;
    let contents = project.contents();
    let before = repository.snapshot_checkout(None, "nightly", "Before").await.unwrap();
    project.assert_untouched(&contents);
    work();
    let contents = project.contents();
    let after = repository.snapshot_checkout(Some(&before), "nightly", "After").await.unwrap();
    project.assert_untouched(&contents);
    assert_eq!(project.refs("refs/rota"), "");
    changes(&repository, &before, &after).await
}

#[tokio::test]
async fn the_users_earlier_edits_are_not_the_runs() {
    let world = World::new();
    let project = world.repo("project");
    project.write("src/lib.txt", "staged\n");
    project.git(&["add", "src"]);
    project.write("readme.txt", "unstaged\n");
    project.write("draft.txt", "untracked\n");
    assert_eq!(edits(&world, &project, || ()).await, NOTHING);
    let work = || {
        project.write("draft.txt", "by the run\n");
        project.write("notes.txt", "new\n");
        project.write(".env", "ignored\n");
    };
    assert_eq!(edits(&world, &project, work).await, ["Modified draft.txt", "Added notes.txt"]);
}

#[tokio::test]
async fn edits_that_the_run_commits_are_listed() {
    let world = World::new();
    let project = world.repo("project");
    project.write("draft.txt", "untracked\n");
    let work = || _ = project.commit("readme.txt", "two\n");
    assert_eq!(edits(&world, &project, work).await, ["Modified readme.txt"]);
}

#[tokio::test]
async fn split_and_sparse_indexes_are_read() {
    for arrange in
        [&["update-index", "--split-index"][..], &["sparse-checkout", "set", "--sparse-index", "src"]]
    {
        let world = World::new();
        let project = world.repo("project");
        project.git(arrange);
        let work = || project.write("src/lib.txt", "edited\n");
        assert_eq!(edits(&world, &project, work).await, ["Modified src/lib.txt"]);
    }
}

#[tokio::test]
async fn a_branch_with_no_commits_yet_can_be_snapshotted() {
    let world = World::new();
    let project = world.repo("project");
    project.git(&["switch", "--orphan", "pages"]);
    assert_eq!(edits(&world, &project, || project.write("index.html", "new\n")).await, ["Added index.html"]);
}
