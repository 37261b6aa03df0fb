//! Sends `tracing` to rotated files. Only the lock's holder writes them, and it needs no thread for that.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use rota_api::Result;
use tracing::Level;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::DataFolder;
use crate::folder::unusable;

const FILE_BYTES: u64 = 5 << 20;
const OLDER_FILES: usize = 4;

pub fn start(folder: &DataFolder) -> Result<()> {
    let logs = folder.path().join("logs");
    fs::create_dir_all(&logs).map_err(|error| unusable(&logs, error))?;
    let files = Rotating(logs.join("rota.log"));
    let level = std::env::var("ROTA_LOG").ok().and_then(|name| name.parse().ok()).unwrap_or(Level::INFO);
    let subscriber = tracing_subscriber::fmt().with_max_level(level).with_writer(Mutex::new(files));
    // The protocol libraries log whole messages, in which nothing has been masked yet.
    let unmasked = ["agent_client_protocol", "rmcp"].map(|target| (target, LevelFilter::OFF));
    let targets = Targets::new().with_default(level).with_targets(unmasked);
    // It fails only when this process has held the lock before, and so logs already.
    if subscriber.log_internal_errors(false).finish().with(targets).try_init().is_ok() {
        log_panics();
    }
    Ok(())
}

/// An app started from a launcher has no stderr that anyone reads.
fn log_panics() {
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        print(panic);
        tracing::error!("{panic}");
    }));
}

/// Looks at the disk for each line, since a person may clear the folder while Rota runs.
/// The `file-rotate` crate panics then.
struct Rotating(PathBuf);

impl Rotating {
    fn rotate(&self) {
        let aged =
            |age| if age == 0 { self.0.clone() } else { self.0.with_added_extension(format!("{age}")) };
        for age in (0..OLDER_FILES).rev() {
            // There may be no file of this age.
            let _ = fs::rename(aged(age), aged(age + 1));
        }
    }
}

impl Write for Rotating {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.0.metadata().is_ok_and(|file| file.len() >= FILE_BYTES) {
            self.rotate();
        }
        File::options().create(true).append(true).open(&self.0)?.write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
