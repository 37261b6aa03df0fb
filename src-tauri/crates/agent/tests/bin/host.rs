//! A minimal host: it is its own supervisor, and runs each line of its input as a script. Given a
//! folder, it runs them there, in a sandbox.

use std::path::PathBuf;

use rota_agent::{Confinement, Environment, Launcher, Sandbox, ScriptEvent};

fn main() {
    rota_agent::supervise_if_asked();
    let mut launcher = Launcher::new(std::env::current_exe().unwrap());
    let env = Environment::from([("PATH".into(), "/usr/bin:/bin".into())]);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(folder) = &folder {
        let sandbox = runtime.block_on(Sandbox::detect(&launcher, &env)).unwrap();
        let confinement = Confinement { writable: vec![folder.clone()], ..Confinement::default() };
        launcher = launcher.confined(&sandbox, confinement);
    }
    let cwd = folder.unwrap_or_else(|| "/".into());
    for line in std::io::stdin().lines() {
        runtime.block_on(async {
            let mut script = launcher.script(&line.unwrap(), &cwd, &env).unwrap();
            while let ScriptEvent::Output(text) = script.next().await {
                print!("{text}");
            }
        });
    }
}
