//! Credentials and sockets.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixListener};

use crate::world::World;

/// Debian always has Perl. An address that starts with `@` is abstract.
fn connect(address: &str) -> String {
    let program = r#"($a = shift) =~ s/^@/\0/; socket S, AF_UNIX, SOCK_STREAM, 0; print connect(S, pack_sockaddr_un $a) ? "yes" : "no""#;
    format!("perl -MSocket -e '{program}' \"{address}\"")
}

#[tokio::test]
async fn credentials_are_hidden_until_they_are_granted() {
    let mut world = World::new().await;
    let files = [
        "home/.ssh/id",
        "home/.aws/credentials",
        "home/.netrc",
        "home/.claude.json",
        "home/.codex/auth.json",
        "kube",
        "dots/gh/hosts.yml",
    ];
    files.iter().for_each(|file| world.write(file, "secret"));
    world.prepare("mkdir home/.config; ln -s ../../dots/gh home/.config").await;
    world.set("KUBECONFIG", "kube");
    let search = r#"cd "$ROOT"; grep -rl secret . | sort; echo ${KUBECONFIG:+set}"#;
    assert_eq!(world.ok(search).await, "");
    assert!(world.ok("touch ~/.ssh/new 2>&1 || true").await.ends_with("Permission denied"));
    world.confinement.readable = vec![world.at("home/.aws"), world.at("kube"), world.at("home")];
    assert_eq!(world.ok(search).await, "./home/.aws/credentials\n./kube\nset");
}

#[tokio::test]
async fn npm_keeps_its_registries_without_their_tokens() {
    let world = World::new().await;
    let kept = "registry=https://a.invalid/\n//b.invalid/:_authToken=${TOKEN}";
    let secret = "//a.invalid/:_authToken=secret\n# _auth=secret\nproxy=http://me:secret@c.invalid";
    world.write("home/.npmrc", &format!("{secret}\n{kept}\n"));
    assert_eq!(world.ok(r#"cat ~/.npmrc "$NPM_CONFIG_USERCONFIG""#).await, kept);
}

#[tokio::test]
async fn the_sockets_of_the_session_are_out_of_reach() {
    let mut world = World::new().await;
    world.prepare("mkdir run home/.docker").await;
    world.set("XDG_RUNTIME_DIR", "run");
    world.set("SSH_AUTH_SOCK", "agent");
    world.set("DBUS_SESSION_BUS_ADDRESS", "run/bus");
    for socket in ["run/bus", "agent", "home/.docker/sock"] {
        let _listener = UnixListener::bind(world.at(socket)).unwrap();
        let script = connect(&format!("$ROOT/{socket}"));
        assert_eq!([world.prepare(&script).await, world.ok(&script).await], ["yes", "no"], "{socket}");
    }
    assert_eq!(world.ok("echo $SSH_AUTH_SOCK$DBUS_SESSION_BUS_ADDRESS$XDG_RUNTIME_DIR").await, "");
    assert_ne!(world.ok("stat -c %d /run").await, world.prepare("stat -c %d /run").await);
}

#[tokio::test]
async fn an_abstract_socket_is_out_of_reach_where_landlock_can_do_that() {
    let world = World::new().await;
    let name = format!("rota-test-{}", std::process::id());
    let _listener = UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap();
    let landlock_version: i32 = world.prepare("perl -e 'print syscall 444, 0, 0, 1'").await.parse().unwrap();
    let script = connect(&format!("@{name}"));
    let expected = ["yes", if landlock_version >= 6 { "no" } else { "yes" }];
    assert_eq!([world.prepare(&script).await, world.ok(&script).await], expected);
}
