//! What the sandbox adds to the time until a script's first output. `cargo bench -p rota-agent`

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rota_agent::{Confinement, Environment, Launcher, Sandbox, ScriptEvent};

const ROUNDS: usize = 300;
const HIDDEN_FILES: [&str; 4] = [".bash_history", ".claude.json", ".netrc", ".npmrc"];
const HIDDEN_FOLDERS: [&str; 10] = [
    ".aws",
    ".claude",
    ".codex",
    ".config/gh",
    ".config/google-chrome",
    ".docker",
    ".gnupg",
    ".kube",
    ".local/share/keyrings",
    ".ssh",
];

fn main() {
    rota_agent::supervise_if_asked();
    if std::env::args().any(|argument| argument == "--bench") {
        tokio::runtime::Runtime::new().unwrap().block_on(measure());
    }
}

async fn measure() {
    let scratch = tempfile::tempdir_in("/var/tmp").unwrap();
    let [home, data, work] = ["home", "data", "data/work"].map(|name| scratch.path().join(name));
    let env = Environment::from([
        ("HOME".into(), home.display().to_string()),
        ("PATH".into(), "/usr/bin:/bin".into()),
    ]);
    HIDDEN_FOLDERS.iter().for_each(|name| fs::create_dir_all(home.join(name)).unwrap());
    HIDDEN_FILES.iter().for_each(|name| fs::write(home.join(name), "").unwrap());
    let protected = settings(&work);
    let caches = Some(data.join("caches"));
    let script = Confinement { writable: vec![work], caches, hidden: vec![data], ..Confinement::default() };
    let agent = Confinement { protected, ..script.clone() };

    let plain = Launcher::new(std::env::current_exe().unwrap());
    let sandbox = Sandbox::detect(&plain, &env).await.unwrap();
    let mut cases = [
        ("no sandbox", plain.clone(), Vec::new()),
        ("a script's sandbox", plain.confined(&sandbox, script), Vec::new()),
        ("an agent's sandbox", plain.confined(&sandbox, agent), Vec::new()),
    ];
    for _ in 0..ROUNDS {
        for (_, launcher, times) in &mut cases {
            times.push(time_to_output(launcher, &env).await);
        }
    }
    for (name, _, mut times) in cases {
        times.sort();
        println!("{name}: median {:.1?}, p95 {:.1?}", times[ROUNDS / 2], times[ROUNDS * 95 / 100]);
    }
}

/// As many as Claude has: four files, and fourteen folders of which four are in use.
fn settings(folder: &Path) -> Vec<PathBuf> {
    let folders: Vec<_> = (0..14).map(|number| folder.join(number.to_string())).collect();
    folders[..4].iter().for_each(|used| fs::create_dir_all(used.join("entry")).unwrap());
    (0..4).map(|number| folder.join(format!("{number}.json"))).chain(folders).collect()
}

async fn time_to_output(launcher: &Launcher, env: &Environment) -> Duration {
    let start = Instant::now();
    let mut script = launcher.script("echo", "/".as_ref(), env).unwrap();
    assert_eq!(script.next().await, ScriptEvent::Output("\n".into()));
    let time = start.elapsed();
    assert!(matches!(script.next().await, ScriptEvent::Exited(exit) if exit.success()));
    time
}
