//! Which folders are repositories, and which are refused.

use std::path::Path;

use rota_workspace::{Oid, WorkspaceError};

use crate::world::{World, assert_says};

async fn refusal(world: &World, folder: &str) -> WorkspaceError {
    world.git.open(&world.home.path.join(folder)).await.unwrap_err()
}

#[tokio::test]
async fn a_plain_folder_is_no_repository() {
    let world = World::new();
    world.home.write("plain/notes.txt", "");
    assert!(world.git.open(&world.home.path.join("plain")).await.unwrap().is_none());
}

#[tokio::test]
async fn an_empty_git_folder_above_a_plain_folder_is_passed_over() {
    let world = World::new();
    world.home.write("plain/notes.txt", "");
    std::fs::create_dir(world.home.path.join(".git")).unwrap();
    assert!(world.git.open(&world.home.path.join("plain")).await.unwrap().is_none());
}

#[tokio::test]
async fn a_subfolder_reached_through_a_link_knows_its_root_and_prefix() {
    let world = World::new();
    let project = world.repo("project");
    world.home.link("shortcut", project.path.join("src"));
    let repository = world.open(&world.home.at("shortcut")).await;
    assert_eq!((repository.root(), repository.prefix()), (project.path.as_path(), Path::new("src")));
}

#[tokio::test]
async fn a_missing_folder_is_named() {
    assert_says(refusal(&World::new(), "gone").await, "gone does not exist");
}

#[tokio::test]
async fn a_repository_with_no_commits_is_refused() {
    let world = World::new();
    world.home.git(&["init", "new"]);
    let error = refusal(&world, "new").await;
    assert_says(&error, "has no commits");
    assert_says(error.hint().unwrap(), "first commit");
}

#[tokio::test]
async fn a_bare_repository_and_a_git_directory_are_refused() {
    let world = World::new();
    world.repo("project");
    world.home.git(&["clone", "--bare", "project", "bare"]);
    for folder in ["bare", "project/.git"] {
        assert_says(refusal(&world, folder).await, "no working files");
    }
}

#[tokio::test]
async fn sha_256_is_refused_by_name() {
    let world = World::new();
    world.home.git(&["init", "--object-format=sha256", "project"]);
    world.home.at("project").git(&["commit", "--allow-empty", "--message=First"]);
    assert_says(refusal(&world, "project").await, "uses SHA-256");
}

#[tokio::test]
async fn reftable_is_refused_by_name() {
    let world = World::new();
    let project = world.repo("project");
    // Declared, not made: git before 2.45 cannot make one.
    project
        .write(".git/config", "[core]\nrepositoryformatversion = 1\n[extensions]\nrefstorage = reftable\n");
    assert_says(refusal(&world, "project/src").await, "uses the reftable format");
}

#[tokio::test]
async fn a_damaged_repository_passes_neither_for_a_plain_folder_nor_for_the_one_around_it() {
    let world = World::new();
    world.repo("outer");
    for name in ["project", "outer/project"] {
        world.repo(name).remove(".git/HEAD");
        assert_says(refusal(&world, name).await, "damaged");
        assert_says(refusal(&world, &format!("{name}/src")).await, "damaged");
    }
}

#[tokio::test]
async fn a_missing_git_program_is_named() {
    assert!(World::new().git.version().await.unwrap().starts_with(|first: char| first.is_ascii_digit()));
    let world = World::new().with_env(&[("PATH", "/nonexistent")]);
    assert!(matches!(world.git.version().await, Err(WorkspaceError::GitMissing)));
}

#[test]
fn only_a_full_id_is_a_commit_id() {
    let full = "0123456789abcdef0123456789abcdef01234567";
    assert_eq!(full.parse::<Oid>().unwrap().to_string(), full);
    for text in ["", "0123456", "main", "--all"] {
        assert_says(text.parse::<Oid>().unwrap_err(), "not a valid commit id");
    }
}
