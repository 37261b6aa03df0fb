//! Files that `copy` brings into a worktree.

use rota_workspace::{Copied, Result};

use crate::world::{NOTHING, Run, World, assert_says};

async fn copy(run: &mut Run, patterns: &[&str]) -> Result<Copied> {
    let patterns: Vec<_> = patterns.iter().map(|pattern| pattern.to_string()).collect();
    let copied = run.worktree.copy_from_checkout(&patterns).await?;
    run.copied = copied.paths.clone();
    Ok(copied)
}

#[tokio::test]
async fn files_folders_and_globs_are_copied_and_misses_are_reported() {
    let world = World::new();
    let project = world.repo("project");
    let files = [".env", "build/a/b", "src/deep/clé.local", "top.local", "app/[id]/key"];
    for path in files.iter().chain(&["other.txt"]) {
        project.write(path, path);
    }
    let mut run = world.start(&project).await;
    let patterns = [" ./.env ", "build/", "**/*.local", "app/[id]/key", "absent", "*.none"];
    let copied = copy(&mut run, &patterns).await.unwrap();
    assert_eq!(copied.paths, [".env", "app/[id]/key", "build", "src/deep/clé.local", "top.local"]);
    assert_eq!(copied.missing, ["absent", "*.none"]);
    assert_eq!(files.map(|path| run.files.read(path)), files);
    assert!(!run.files.has("other.txt"));
    assert_eq!(run.changes().await, NOTHING);
}

#[tokio::test]
async fn a_copy_is_never_part_of_a_change_even_if_the_agent_commits_it() {
    let world = World::new();
    let project = world.repo("project");
    project.write(".env", "KEY=secret\n");
    project.write("keys/one", "secret\n");
    let mut run = world.start(&project).await;
    copy(&mut run, &[".env", "keys"]).await.unwrap();
    run.files.commit(".gitignore", "");
    run.files.write(".env", "KEY=changed\n");
    run.files.write("keys/two", "secret\n");
    assert_eq!(run.changes().await, ["Modified .gitignore"]);
    assert_eq!(project.read(".env"), "KEY=secret\n");
}

#[tokio::test]
async fn tracked_files_keep_the_bases_content_and_their_edits_count() {
    let world = World::new();
    let project = world.repo("project");
    project.write("src/lib.txt", "the user's edit\n");
    project.write("src/key", "secret\n");
    let mut run = world.start(&project).await;
    assert_eq!(copy(&mut run, &["src"]).await.unwrap().paths, ["src/key"]);
    assert_eq!(run.files.read("src/lib.txt"), "library\n");
    run.files.write("src/lib.txt", "edited\n");
    run.files.write("src/new.txt", "new\n");
    assert_eq!(run.changes().await, ["Modified src/lib.txt", "Added src/new.txt"]);
}

#[tokio::test]
async fn patterns_start_at_the_project_folder() {
    let world = World::new();
    let project = world.repo("project");
    project.write(".env", "outer\n");
    project.write("src/.env", "inner\n");
    let mut run = world.start(&project.at("src")).await;
    assert_eq!(copy(&mut run, &[".env"]).await.unwrap().paths, ["src/.env"]);
    assert!(run.files.has("src/.env") && !run.files.has(".env"));
}

#[tokio::test]
async fn a_copied_link_does_not_lead_back_into_the_checkout() {
    let world = World::new();
    let project = world.repo("project");
    project.link(".env", project.path.join("readme.txt"));
    let mut run = world.start(&project).await;
    copy(&mut run, &[".env"]).await.unwrap();
    run.files.write(".env", "through the link\n");
    assert_eq!(project.read("readme.txt"), "one\n");
    assert_eq!(run.changes().await, ["Modified readme.txt"]);
}

#[tokio::test]
async fn copying_again_writes_through_no_link_left_in_the_worktree() {
    let world = World::new();
    let project = world.repo("project");
    project.write(".env", "secret\n");
    project.write("build/lib.txt", "built\n");
    let mut run = world.start(&project).await;
    run.files.link(".env", project.path.join("readme.txt"));
    run.files.link("build", project.path.join("src"));
    let before = project.contents();
    copy(&mut run, &[".env", "build"]).await.unwrap();
    assert_eq!(run.files.read(".env"), "secret\n");
    project.assert_untouched(&before);
}

#[tokio::test]
async fn a_bad_entry_or_too_much_data_is_refused_before_anything_is_copied() {
    let world = World::new();
    let project = world.repo("project");
    project.write(".env", "secret\n");
    project.link("home", &world.home.path);
    std::fs::File::create(project.path.join("huge")).unwrap().set_len(11 << 30).unwrap();
    let mut run = world.start(&project).await;
    for (pattern, cause) in [
        ("../.gitconfig", "outside the project"),
        (world.home.path.to_str().unwrap(), "outside the project"),
        ("home/.gitconfig", "symbolic link"),
        (".git/config", "git's own files"),
        (".", "names no file"),
        ("[", "invalid range"),
        ("huge", "10 GiB"),
    ] {
        assert_says(copy(&mut run, &[".env", pattern]).await.unwrap_err(), cause);
    }
    assert!(!run.files.has(".env"));
}
