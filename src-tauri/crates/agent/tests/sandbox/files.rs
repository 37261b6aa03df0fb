//! What can be read and written.

use rota_agent::LaunchError;

use crate::world::World;

#[tokio::test]
async fn only_what_is_named_is_writable() {
    let mut world = World::new().await;
    world.write("home/notes", "mine");
    world.write("log", "");
    world.confinement.writable.push(world.at("log"));
    assert_eq!(world.ok(r#"echo a >new; echo b >>"$ROOT/log"; cat ~/notes"#).await, "mine");
    assert_eq!([world.read("data/work/new"), world.read("log")], ["a\n", "b\n"]);
    world.refuses(&["echo x >~/notes", "touch ../beside", "ln -s ~/notes link; echo x >link"]).await;
}

#[tokio::test]
async fn root_keeps_only_the_capability_to_nest_a_sandbox() {
    const SETFCAP: u64 = 1 << 31;
    let nested = "bwrap --unshare-user --unshare-net --ro-bind / / true";
    let held = World::new().await.ok(&format!("{nested}; grep ^CapPrm /proc/self/status | cut -f2")).await;
    assert_eq!(u64::from_str_radix(&held, 16).unwrap() & !SETFCAP, 0);
}

#[tokio::test]
async fn a_workspace_that_is_not_named_is_seen_but_not_changed() {
    let mut world = World::new().await;
    world.write("data/work/file", "text");
    world.confinement.writable.clear();
    assert_eq!(world.ok("cat file").await, "text");
    world.refuses(&["touch new", "rm file"]).await;
}

#[tokio::test]
async fn a_hidden_folder_shows_only_what_is_granted_inside_it() {
    let mut world = World::new().await;
    for file in ["data/token", "data/other/file", "data/events/1.json"] {
        world.write(file, "text");
    }
    world.confinement.readable =
        ["data", "data/events/1.json", "data/work", "gone"].map(|p| world.at(p)).into();
    assert_eq!(
        world.ok("touch still-writable; ls ..; cat ../events/1.json").await,
        "caches\nevents\nwork\ntext"
    );
    world.refuses(&["cat ../token", "echo x >../events/1.json"]).await;
}

#[tokio::test]
async fn the_temp_folder_is_private() {
    let world = World::new().await;
    let outside = tempfile::NamedTempFile::new_in("/tmp").unwrap();
    let made = world.ok(&format!("test ! -e {}; mktemp", outside.path().display())).await;
    assert!(made.starts_with("/tmp/") && !std::path::Path::new(&made).exists());
}

#[tokio::test]
async fn a_home_and_programs_under_the_temp_folder_still_work() {
    let mut world = World::inside("/tmp").await;
    world.write("home/.ssh/id", "key");
    world.write("unrelated", "");
    let install = r#"mkdir -p bin kit/bin kit/lib node_modules/{a,b}
        printf '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/%s"\n' ../lib/data >kit/bin/one
        printf '#!/bin/sh\ncat "$(dirname "$(realpath "$0")")/%s"\n' ../b/data >node_modules/a/two
        chmod +x kit/bin/one node_modules/a/two; echo 1 >kit/lib/data; echo 2 >node_modules/b/data
        ln -s ../kit/bin/one ../node_modules/a/two bin; ln -s bin current; echo 3 >home/notes"#;
    world.prepare(install).await;
    world.env.insert("PATH".into(), format!("{}:/tmp:/usr/bin:/bin", world.at("current").display()));
    assert_eq!(world.ok("one; two; cat ~/notes").await, "1\n2\n3");
    world.refuses(&["cat ~/.ssh/id", "touch ~/new", r#"cat "$ROOT/unrelated""#]).await;
}

#[tokio::test]
async fn a_link_left_in_a_writable_folder_grants_nothing() {
    let mut world = World::new().await;
    world.write("data/token", "secret");
    world.ok("ln -s ~ out; ln -s ../token input").await;
    world.confinement.writable.push(world.at("data/work/out"));
    world.confinement.readable.push(world.at("data/work/input"));
    world.refuses(&["touch out/new", "cat input"]).await;
}

#[tokio::test]
async fn folders_that_are_reached_through_a_link_are_granted() {
    let mut world = World::new().await;
    world.prepare("mkdir real real/a real/b; ln -s real link").await;
    world.confinement.writable.extend(["link/a", "link/b"].map(|path| world.root.join(path)));
    world.ok(r#"touch "$ROOT"/link/{a,b}/new"#).await;
}

#[tokio::test]
async fn a_writable_path_that_is_missing_is_an_error() {
    let mut world = World::new().await;
    world.confinement.writable.push(world.at("typo"));
    let error = world.launcher().script("true", &world.root, &world.env).err().unwrap();
    assert!(matches!(error, LaunchError::NotWritable(path) if path == world.at("typo")));
}
