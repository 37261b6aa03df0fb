//! A minimal host: it is its own supervisor, and runs each line of its input as a script.

use rota_agent::{Environment, Launcher, ScriptEvent};

fn main() {
    rota_agent::supervise_if_asked();
    let launcher = Launcher::new(std::env::current_exe().unwrap());
    let env = Environment::from([("PATH".into(), "/usr/bin:/bin".into())]);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    for line in std::io::stdin().lines() {
        runtime.block_on(async {
            let mut script = launcher.script(&line.unwrap(), "/".as_ref(), &env).unwrap();
            while let ScriptEvent::Output(text) = script.next().await {
                print!("{text}");
            }
        });
    }
}
