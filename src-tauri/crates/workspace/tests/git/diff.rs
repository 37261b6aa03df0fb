//! Changed files and patches.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use rota_workspace::{ChangeKind, Oid};

use crate::world::{Folder, Run, World, assert_says};

async fn edit_in_every_way(world: &World) -> (Folder, Run, Oid) {
    let project = world.repo("project");
    project.commit("tool.sh", "true\n");
    let run = world.start(&project).await;
    run.files.remove(".gitignore");
    run.files.remove("docs/guide.txt");
    run.files.write("docs/le guidé.txt", "guide\n");
    run.files.write("image.bin", [0, 159, 146, 150]);
    run.files.write("readme.txt", b"caf\xe9\r\nno newline");
    run.files.remove("src/lib.txt");
    run.files.link("src/lib.txt", "../readme.txt");
    fs::set_permissions(run.files.path.join("tool.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let commit = run.snapshot().await.commit.unwrap();
    (project, run, commit)
}

#[tokio::test]
async fn changed_files_have_their_kind_and_line_counts() {
    let world = World::new();
    let (_, run, commit) = edit_in_every_way(&world).await;
    let files = run.repository.changed_files(&run.base, &commit).await.unwrap();
    let files: Vec<_> = files
        .iter()
        .map(|file| (&*file.path, file.old_path.as_deref(), file.kind, file.added, file.removed, file.binary))
        .collect();
    let expected = [
        (".gitignore", None, ChangeKind::Deleted, 0, 2, false),
        ("docs/le guidé.txt", Some("docs/guide.txt"), ChangeKind::Renamed, 0, 0, false),
        ("image.bin", None, ChangeKind::Added, 0, 0, true),
        ("readme.txt", None, ChangeKind::Modified, 2, 1, false),
        ("src/lib.txt", None, ChangeKind::Modified, 1, 1, false),
        ("tool.sh", None, ChangeKind::Modified, 0, 0, false),
    ];
    assert_eq!(files, expected);
}

#[tokio::test]
async fn the_patch_rebuilds_the_snapshot_whatever_the_users_diff_settings() {
    let world = World::new();
    let (project, run, commit) = edit_in_every_way(&world).await;
    for (key, value) in [("diff.noprefix", "true"), ("color.ui", "always"), ("diff.external", "false")] {
        project.git(&["config", key, value]);
    }
    let patch = run.repository.patch(&run.base, &commit).await.unwrap();
    assert_says(String::from_utf8_lossy(&patch), "rename to docs/le guidé.txt");
    world.home.write("change.patch", patch);
    project.git(&["apply", "--index", "../change.patch"]);
    assert_eq!(project.git(&["write-tree"]), project.git(&["rev-parse", &format!("{commit}^{{tree}}")]));
}

#[tokio::test]
async fn a_patch_over_the_limit_is_refused_and_its_files_are_still_listed() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    run.files.write("huge.txt", "x".repeat(rota_workspace::MAX_PATCH_BYTES));
    let commit = run.snapshot().await.commit.unwrap();
    assert_says(run.repository.patch(&run.base, &commit).await.unwrap_err(), "limit of 64 MiB");
    assert_eq!(run.repository.changed_files(&run.base, &commit).await.unwrap().len(), 1);
}

#[tokio::test]
async fn a_commit_that_is_gone_is_an_error_not_an_empty_diff() {
    let world = World::new();
    let project = world.repo("project");
    let (repository, gone) = (world.open(&project).await, "1".repeat(40).parse().unwrap());
    assert_says(repository.changed_files(&project.head(), &gone).await.unwrap_err(), "1111111");
    assert_says(repository.patch(&gone, &project.head()).await.unwrap_err(), "1111111");
}
