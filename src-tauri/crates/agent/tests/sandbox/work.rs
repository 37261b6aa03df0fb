//! Ordinary work succeeds: git, npm and cargo.

use std::path::Path;

use rota_workspace::{Git, Repository};

use crate::world::World;

async fn with_project() -> (World, Repository) {
    let world = World::inside("/tmp").await;
    world.write("home/.gitconfig", "[user]\nname = Tester\nemail = tester@example.invalid\n");
    world.write("project/.codex/config.toml", "model = 'a'\n");
    let commit = "cd project; git init -qb main; echo one >file; git add .; git commit -qm first";
    world.prepare(&format!("{commit}; git config --global commit.gpgSign true")).await;
    let repository = Git::new(world.env.clone()).open(&world.at("project")).await.unwrap().unwrap();
    (world, repository)
}

/// Adds the folder of a program on the tests' own PATH.
fn provide(world: &mut World, program: &Path) {
    let folder = program.parent().unwrap().display();
    world.env.insert("PATH".into(), format!("{folder}:{}", world.env["PATH"]));
}

#[tokio::test]
async fn git_commits_and_stashes_in_a_worktree_and_the_repository_is_untouched() {
    let (mut world, repository) = with_project().await;
    let head = repository.base(None).await.unwrap().commit;
    let worktree = repository.add_worktree("w", &world.at("data/work"), &head).await.unwrap();
    let private = worktree.private_git(&world.at("data/git"), &head).await.unwrap();
    let masked = world.at("data/work/.codex/config.toml");
    private.overlook(std::slice::from_ref(&masked)).await.unwrap();
    world.confinement.hidden.push(masked);
    world.confinement.readable = repository.visible_paths();
    world.confinement.git_pointer = Some((private.pointer, world.at("data/work/.git")));
    let checksum = "find project data/work/.git -type f -exec cksum {} +";
    let before = world.prepare(checksum).await;

    let work = "echo two >file; git stash -q; cat file; git stash pop -q; git switch -qc topic
        git commit -qam second; git status --short; git log --format='%an %s' --name-only main..";
    assert_eq!(world.ok(work).await, "one\nTester second\n\nfile");
    world.refuses(&["echo 'gitdir: x' >.git", "rm .git", r#"git -C "$ROOT/project" branch new"#]).await;
    assert_eq!(world.prepare(checksum).await, before);
}

#[tokio::test]
async fn git_commits_in_a_checkout_whose_hooks_and_settings_stay() {
    let (mut world, repository) = with_project().await;
    world.confinement.writable.push(repository.root().into());
    world.confinement.readable = repository.visible_paths();
    world.confinement.protected = repository.executable_settings();
    world.env.insert("CDPATH".into(), world.root.display().to_string());
    world.ok("cd project; echo two >file; git commit -qam second").await;
    let commands = ["git config alias.a b", "touch .git/hooks/pre-commit", "mv .git old"];
    for command in commands {
        world.refuses(&[&format!("cd project; {command}")]).await;
    }
    assert_eq!(world.prepare("git -C project log --format=%s").await, "second\nfirst");
}

#[tokio::test]
async fn npm_ci_works_and_its_cache_serves_the_next_run() {
    let mut world = World::new().await;
    provide(&mut world, &which::which("npm").unwrap());
    world
        .write("data/work/package/package.json", r#"{"name":"dep","version":"1.0.0","main":"package.json"}"#);
    world.write("data/work/package.json", r#"{"dependencies":{"dep":"file:dep.tgz"}}"#);
    world.write("home/.npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n");
    world.ok("tar czf dep.tgz package; npm install; rm -r node_modules dep.tgz").await;
    assert_eq!(world.ok("npm ci --silent; node -p 'require(`dep`).version'").await, "1.0.0");
    assert_eq!(world.list("home"), [".npmrc"]);
}

#[tokio::test]
async fn cargo_test_works_with_a_dependency_and_the_users_settings() {
    let mut world = World::new().await;
    provide(&mut world, &which::which("cargo").unwrap());
    world.env.extend(std::env::vars().filter(|(name, _)| name.starts_with("RUSTUP_")));
    world.write("home/.cargo/config.toml", "env.SETTING = 'kept'\n");
    world.write("dep/Cargo.toml", "package.name = 'dep'\n");
    world.write("dep/src/lib.rs", "pub const SETTING: &str = env!(\"SETTING\");");
    world
        .prepare("cd dep; git init -q; git add .; git -c user.name=a -c user.email=b commit -qm first")
        .await;
    let manifest =
        format!("package.name = 'app'\ndependencies.dep.git = 'file://{}/dep'", world.root.display());
    world.write("data/work/Cargo.toml", &manifest);
    world.write(
        "data/work/src/lib.rs",
        "extern crate dep; #[test] fn a() { assert_eq!(dep::SETTING, \"kept\") }",
    );
    assert!(world.ok("cargo test --lib").await.contains("1 passed"));
    assert_eq!(world.list("home/.cargo"), ["config.toml"]);
}
