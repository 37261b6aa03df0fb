//! What a worktree's snapshot holds, and where it is kept.

use rota_workspace::SnapshotRequest;

use crate::world::{NOTHING, World, assert_says};

#[tokio::test]
async fn edits_deletions_and_untracked_files_are_in_and_ignored_files_are_out() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    run.files.write("readme.txt", "two\n");
    run.files.remove("docs");
    run.files.write("new folder/résumé.txt", "new\n");
    run.files.write("build/output", "ignored\n");
    let status = run.files.git(&["status", "--porcelain"]);
    let expected = ["Deleted docs/guide.txt", "Added new folder/résumé.txt", "Modified readme.txt"];
    assert_eq!(run.changes().await, expected);
    assert_eq!((run.files.git(&["status", "--porcelain"]), run.files.head()), (status, run.base));
}

#[tokio::test]
async fn the_automation_is_the_author_whatever_the_users_identity_and_signing() {
    let world = World::new();
    let project = world.repo("project");
    world.home.write(".gitconfig", "[user]\nuseConfigOnly = true\n[commit]\ngpgSign = true\n");
    let run = world.start(&project).await;
    run.files.write("notes.txt", "new\n");
    let commit = run.snapshot().await.commit.unwrap();
    assert_eq!(
        project.git(&["log", "-1", "--format=%H|%P|%an|%cn|%ae|%s", "refs/rota/changes/w1"]),
        format!(
            "{commit}|{}|nightly[automation]|nightly[automation]|automation@rota.invalid|Tidy up",
            run.base
        )
    );
}

#[tokio::test]
async fn a_forgotten_change_has_no_ref_even_once_packed() {
    let world = World::new();
    let project = world.repo("project");
    let repository = world.open(&project).await;
    for name in ["w1", "w2"] {
        repository.keep(name, &project.head()).await.unwrap();
    }
    project.git(&["pack-refs", "--all"]);
    repository.forget("w1").await.unwrap();
    repository.forget("w1").await.unwrap();
    assert_eq!(project.refs("refs/rota"), "refs/rota/changes/w2");
}

#[tokio::test]
async fn keeping_a_change_never_moves_a_branch() {
    let world = World::new();
    let project = world.repo("project");
    let run = world.start(&project).await;
    run.files.git(&["symbolic-ref", "refs/rota/changes/w1", "refs/heads/main"]);
    run.files.write("notes.txt", "new\n");
    run.snapshot().await;
    assert_eq!(project.head(), run.base);
    for keep_as in ["", "../../heads/main", "two words", "nul\0"] {
        let outcome = run.worktree.snapshot(SnapshotRequest { keep_as, ..run.request() }).await;
        assert_says(outcome.unwrap_err(), "not a valid name");
        assert_says(run.repository.forget(keep_as).await.unwrap_err(), "not a valid name");
    }
}

#[tokio::test]
async fn a_later_snapshot_holds_only_the_later_edits() {
    let world = World::new();
    let mut run = world.start(&world.repo("project")).await;
    run.files.write("from-setup.txt", "generated\n");
    run.files.write("temporary.txt", "soon gone\n");
    run.base = run.snapshot().await.commit.unwrap();
    assert_eq!(run.changes().await, NOTHING);
    run.files.write("notes.txt", "new\n");
    run.files.remove("temporary.txt");
    assert_eq!(run.changes().await, ["Added notes.txt", "Deleted temporary.txt"]);
}

#[tokio::test]
async fn the_agents_commits_and_an_unfinished_merge_are_recorded_as_files() {
    let world = World::new();
    let project = world.repo("project");
    let run = world.start(&project).await;
    project.commit("readme.txt", "theirs\n");
    run.files.commit("notes.txt", "new\n");
    run.files.commit("readme.txt", "ours\n");
    assert!(!run.files.try_git(&["merge", "main"]).status.success());
    assert_eq!(run.changes().await, ["Added notes.txt", "Modified readme.txt"]);
    assert_says(project.show(&run.snapshot().await.commit.unwrap(), "readme.txt"), "<<<<<<<");
}

#[tokio::test]
async fn index_flags_a_stale_lock_and_a_missing_index_hide_no_edit() {
    let world = World::new();
    let project = world.repo("project");
    let run = world.start(&project).await;
    run.files.git(&["update-index", "--assume-unchanged", "readme.txt"]);
    run.files.git(&["update-index", "--skip-worktree", "src/lib.txt"]);
    for path in ["notes.txt", "readme.txt", "src/lib.txt"] {
        run.files.write(path, "edited\n");
    }
    run.files.git(&["add", "--intent-to-add", "notes.txt"]);
    project.write(".git/worktrees/w1/index.lock", "");
    let expected = ["Added notes.txt", "Modified readme.txt", "Modified src/lib.txt"];
    assert_eq!(run.changes().await, expected);
    project.remove(".git/worktrees/w1/index");
    assert_eq!(run.changes().await, expected);
}

#[tokio::test]
async fn files_folders_and_links_may_swap_places() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    run.files.remove("readme.txt");
    run.files.write("readme.txt/inner", "inner\n");
    run.files.remove("docs");
    run.files.write("docs", "now a file\n");
    run.files.remove("src");
    world.home.write("elsewhere/lib.txt", "outside\n");
    run.files.link("src", world.home.path.join("elsewhere"));
    let expected = [
        "Added docs",
        "Deleted docs/guide.txt",
        "Deleted readme.txt",
        "Added readme.txt/inner",
        "Added src",
        "Deleted src/lib.txt",
    ];
    assert_eq!(run.changes().await, expected);
}

#[tokio::test]
async fn odd_file_names_stay_names() {
    let world = World::new();
    let run = world.start(&world.repo("project")).await;
    let names = ["\"quoted\"", "*", "--force", ":(top)x", "line\nbreak", "tab\tbed"];
    for name in names {
        run.files.write(name, name);
    }
    assert_eq!(run.changes().await, names.map(|name| format!("Added {name}")));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_name_that_is_not_utf_8_is_kept() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let world = World::new();
    let project = world.repo("project");
    let run = world.start(&project).await;
    run.files.write(OsStr::from_bytes(b"caf\xe9"), "latin\n");
    assert_eq!(run.changes().await, ["Added caf\u{fffd}"]);
    assert_says(project.git(&["ls-tree", "refs/rota/changes/w1"]), r#""caf\351""#);
}

#[tokio::test]
async fn a_file_committed_before_its_line_ending_rule_is_no_change() {
    let world = World::new();
    let project = world.repo("project");
    project.commit("dos.txt", "line\r\n");
    project.write(".gitattributes", "*.txt text\n");
    project.git(&["add", ".gitattributes"]);
    project.git(&["commit", "--message=Normalise"]);
    let run = world.start(&project).await;
    run.files.write("dos.txt", "line\r\n");
    assert_eq!(run.changes().await, NOTHING);
    run.files.write("dos.txt", "edit\r\n");
    assert_eq!(run.changes().await, ["Modified dos.txt"]);
}
