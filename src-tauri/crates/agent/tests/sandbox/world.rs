//! A scratch home, data folder and workspace, and a sandbox around them.

use std::fs;
use std::path::{Path, PathBuf};

use rota_agent::{Confinement, Environment, Exit, Launcher, Sandbox, Script, ScriptEvent};
use tempfile::TempDir;

pub const HOST: &str = env!("CARGO_BIN_EXE_rota-test-host");

pub struct World {
    pub root: PathBuf,
    pub env: Environment,
    pub confinement: Confinement,
    pub sandbox: Sandbox,
    _scratch: TempDir,
}

impl World {
    /// Outside `/tmp`, which a sandbox replaces, so that only the rule under test is at work.
    pub async fn new() -> Self {
        Self::inside("/var/tmp").await
    }

    pub async fn inside(folder: &str) -> Self {
        let scratch = tempfile::Builder::new().prefix("rota café ").tempdir_in(folder).unwrap();
        let root = scratch.path().canonicalize().unwrap();
        for folder in ["home", "data/work"] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        let env = [
            ("HOME", root.join("home").to_str().unwrap()),
            ("ROOT", root.to_str().unwrap()),
            ("PATH", "/usr/bin:/bin"),
        ]
        .map(|(name, value)| (name.into(), value.into()))
        .into();
        let confinement = Confinement {
            writable: vec![root.join("data/work")],
            hidden: vec![root.join("data")],
            caches: Some(root.join("data/caches")),
            ..Confinement::default()
        };
        let sandbox = Sandbox::detect(&Launcher::new(HOST.into()), &env).await.unwrap();
        Self { root, env, confinement, sandbox, _scratch: scratch }
    }

    pub fn at(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn set(&mut self, name: &str, path: &str) {
        self.env.insert(name.into(), self.at(path).display().to_string());
    }

    pub fn write(&self, path: &str, content: &str) {
        fs::create_dir_all(self.at(path).parent().unwrap()).unwrap();
        fs::write(self.at(path), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.at(path)).unwrap()
    }

    pub fn list(&self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(self.at(path)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn launcher(&self) -> Launcher {
        Launcher::new(HOST.into()).confined(&self.sandbox, self.confinement.clone())
    }

    /// In the sandbox, in the workspace.
    pub fn start(&self, script: &str) -> Script {
        self.launcher().script(script, &self.at("data/work"), &self.env).unwrap()
    }

    /// The output of a confined script that has to succeed.
    pub async fn ok(&self, script: &str) -> String {
        succeed(self.start(script), script).await
    }

    /// Outside the sandbox, in the root.
    pub async fn prepare(&self, script: &str) -> String {
        succeed(Launcher::new(HOST.into()).script(script, &self.root, &self.env).unwrap(), script).await
    }

    /// Each confined command has to fail, for a reason that the sandbox gave.
    pub async fn refuses(&self, commands: &[&str]) {
        for command in commands {
            let (output, exit) = finish(self.start(command)).await;
            let causes = ["Read-only file system", "Permission denied", "No such file", "busy"];
            assert!(!exit.success() && !exit.sandbox_failed(), "{command}: {exit}: {output}");
            assert!(causes.iter().any(|cause| output.contains(cause)), "{command}: {output}");
        }
    }
}

pub async fn finish(mut script: Script) -> (String, Exit) {
    let mut output = String::new();
    loop {
        match script.next().await {
            ScriptEvent::Output(text) => output += &text,
            ScriptEvent::Exited(exit) => return (output.trim_end().into(), exit),
        }
    }
}

async fn succeed(script: Script, text: &str) -> String {
    let (output, exit) = finish(script).await;
    assert!(exit.success(), "{text}: {exit}: {output}");
    output
}

pub async fn until(condition: impl Fn() -> bool) {
    let wait = async {
        while !condition() {
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(120), wait).await.unwrap();
}

/// A process id means nothing outside its sandbox, so a daemon shows that it lives by holding a lock.
pub fn is_locked(file: &Path) -> bool {
    fs::File::open(file).unwrap().try_lock().is_err()
}
