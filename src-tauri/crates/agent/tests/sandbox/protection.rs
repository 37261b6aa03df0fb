//! Paths that stay as they are inside a writable folder.

use crate::world::{World, finish, is_locked, until};

async fn protecting(paths: &[&str]) -> World {
    let mut world = World::new().await;
    world.confinement.protected = paths.iter().map(|path| world.at("data/work").join(path)).collect();
    world
}

#[tokio::test]
async fn a_protected_path_cannot_be_changed_replaced_or_moved_away() {
    let world = protecting(&["a/config", "a/hooks"]).await;
    world.write("data/work/a/config", "mine");
    world.write("data/work/a/hooks/one", "");
    world.ok("touch a/new").await;
    world.refuses(&["echo x >a/config", "mv a/new a/config", "touch a/hooks/two", "mv a b"]).await;
    assert_eq!(world.read("data/work/a/config"), "mine");
}

#[tokio::test]
async fn a_missing_one_cannot_be_made_and_is_missing_again_afterwards() {
    let world = protecting(&["settings.json", "NOTES.md", "hooks"]).await;
    assert_eq!(world.ok("cat settings.json NOTES.md").await, "{}");
    world.refuses(&["echo x >settings.json", "echo x >NOTES.md", "touch hooks/one", "rmdir hooks"]).await;
    world.ok("chmod u+w hooks; touch hooks/only-in-this-view").await;
    assert!(world.list("data/work").is_empty());
}

#[tokio::test]
async fn a_run_that_ends_leaves_the_protection_of_another_in_place() {
    let world = protecting(&["settings.json"]).await;
    let mut first = world.start("echo ready; until test -e go; do sleep 0.02; done; echo x >settings.json");
    first.next().await;
    world.ok("true").await;
    world.write("data/work/go", "");
    assert!(finish(first).await.0.contains("Read-only file system"));
    assert_eq!(world.list("data/work"), ["go"]);
}

#[tokio::test]
async fn a_dropped_run_is_held_until_it_has_ended() {
    let world = protecting(&["settings.json"]).await;
    let insist = "until echo x >settings.json; do sleep 0.02; done 2>/dev/null";
    let mut script = world.start(&format!("trap '' INT TERM; exec 9>lock; flock 9; echo ready; {insist}"));
    script.next().await;
    drop(script);
    until(|| !is_locked(&world.at("data/work/lock"))).await;
    let settings = || std::fs::read_to_string(world.at("data/work/settings.json")).ok();
    until(|| settings().as_deref() != Some("{}\n")).await;
    assert_eq!(settings(), None);
}

#[tokio::test]
async fn what_the_user_writes_in_a_placeholder_stays() {
    let world = protecting(&["settings.json"]).await;
    let mut script = world.start("echo ready; sleep 600");
    script.next().await;
    world.write("data/work/settings.json", "mine");
    script.stop().await;
    assert_eq!(world.read("data/work/settings.json"), "mine");
}

#[tokio::test]
async fn a_replaced_link_is_put_back_and_a_planted_file_is_set_aside() {
    let world = protecting(&["settings.json", "commondir"]).await;
    world.prepare("echo mine >dotfile; ln -s ../../dotfile data/work/settings.json").await;
    world.ok("rm settings.json; echo x | tee settings.json commondir").await;
    assert_eq!(world.read("data/work/settings.json"), "mine\n");
    let names = world.list("data/work");
    let names: Vec<_> = names.iter().map(|name| name.trim_end_matches(char::is_numeric)).collect();
    assert_eq!(names, ["commondir.set-aside-", "settings.json", "settings.json.set-aside-"]);
}
