//! What the sandbox adds to running an empty script. `cargo bench -p rota-agent --profile dev`

use std::fs;
use std::time::{Duration, Instant};

use rota_agent::{Confinement, Environment, Launcher, Sandbox, ScriptEvent, credential_paths};

const ROUNDS: usize = 300;
/// As many as the agent with the most settings has.
const PROTECTED: usize = 20;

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
    // A well-used computer has about a fifth of what can be hidden.
    for folder in credential_paths(&env).iter().step_by(5).chain([&work]) {
        fs::create_dir_all(folder).unwrap();
    }
    let confinement = Confinement {
        protected: (0..PROTECTED).map(|number| work.join(format!("{number}.json"))).collect(),
        writable: vec![work],
        caches: Some(data.join("caches")),
        hidden: vec![data],
        ..Confinement::default()
    };
    let plain = Launcher::new(std::env::current_exe().unwrap());
    let confined = plain.confined(&Sandbox::detect(&plain, &env).await.unwrap(), confinement);
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (launcher, times) in [&plain, &confined].into_iter().zip(&mut times) {
            times.push(time_to_output(launcher, &env).await);
        }
    }
    for (name, mut times) in ["plain", "sandboxed"].into_iter().zip(times) {
        times.sort();
        println!("{name}: median {:.1?}, p95 {:.1?}", times[ROUNDS / 2], times[ROUNDS * 95 / 100]);
    }
}

async fn time_to_output(launcher: &Launcher, env: &Environment) -> Duration {
    let start = Instant::now();
    let mut script = launcher.script("echo", "/".as_ref(), env).unwrap();
    assert_eq!(script.next().await, ScriptEvent::Output("\n".into()));
    let time = start.elapsed();
    assert!(matches!(script.next().await, ScriptEvent::Exited(exit) if exit.success()));
    time
}
