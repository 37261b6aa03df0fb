//! Runs a shell script and streams its output.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use encoding_rs::{Decoder, UTF_8};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe;

use super::{Environment, Exit, Invocation, LaunchError, Launcher, Tree, find_program, private_folder};
use crate::sandbox::Needs;

const CHUNK: usize = 32 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptEvent {
    /// Standard output and standard error, in the order written.
    Output(String),
    /// Comes after all output, when the whole process tree is gone.
    Exited(Exit),
}

/// A running script. Dropping it ends its process tree.
pub struct Script {
    tree: Tree,
    /// `None` once it has been read to its end.
    output: Option<pipe::Receiver>,
    decoder: Decoder,
    buffer: Vec<u8>,
    _source: Option<TempDir>,
}

impl Launcher {
    /// Runs `text` with `bash -e` (`sh -e` without bash), or as its `#!` line says.
    pub fn script(&self, text: &str, cwd: &Path, env: &Environment) -> Result<Script, LaunchError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = if text.trim_start().starts_with("#!") { text.trim_start() } else { &text };
        let (program, mut args) = interpreter(text, env)?;
        // A file has no limit on its length, and keeps the text out of the process list.
        let folder = private_folder()?;
        let file = folder.path().join("script");
        fs::write(&file, text)?;
        args.push(file.into());
        let needs = Needs { files: vec![folder.path().into()], ..Needs::default() };
        let script = self.run(Invocation { program: &program, args, cwd, env, needs })?;
        Ok(Script { _source: Some(folder), ..script })
    }

    pub(crate) fn run(&self, invocation: Invocation) -> Result<Script, LaunchError> {
        let (reader, writer) = io::pipe()?;
        let output = Some(pipe::Receiver::from_owned_fd(reader.into())?);
        let streams = [File::open("/dev/null")?.into(), writer.try_clone()?.into(), writer.into()];
        let tree = self.spawn(invocation, streams)?;
        let decoder = UTF_8.new_decoder_without_bom_handling();
        Ok(Script { tree, output, decoder, buffer: vec![0; CHUNK], _source: None })
    }
}

/// The `#!` line is read here, not by the kernel, because temporary folders may forbid execution.
fn interpreter(text: &str, env: &Environment) -> Result<(PathBuf, Vec<OsString>), LaunchError> {
    let Some(line) = text.lines().next().and_then(|line| line.strip_prefix("#!")) else {
        let shell = find_program("bash", env).unwrap_or_else(|| "/bin/sh".into());
        return Ok((shell, vec!["-e".into()]));
    };
    let mut words = line.split_whitespace();
    let name = words.next().unwrap_or_default();
    let program = find_program(name, env).ok_or_else(|| LaunchError::NoInterpreter(name.into()))?;
    Ok((program, words.map(OsString::from).collect()))
}

impl Script {
    /// The next output, or the exit (again, if it was already given). Cancel-safe.
    pub async fn next(&mut self) -> ScriptEvent {
        while let Some(output) = &mut self.output {
            let count = tokio::select! {
                read = output.read(&mut self.buffer) => read.unwrap_or(0),
                // A process outside the tree may hold the pipe open: take only what is there.
                _ = self.tree.wait() => rustix::io::read(&*output, &mut self.buffer[..]).unwrap_or(0),
            };
            let last = count == 0;
            if last {
                self.output = None;
            }
            // A bad byte becomes a three-byte replacement, and up to three bytes are held over.
            let mut text = String::with_capacity(3 * (count + 4));
            let _ = self.decoder.decode_to_string(&self.buffer[..count], &mut text, last);
            if !text.is_empty() {
                text.shrink_to_fit();
                return ScriptEvent::Output(text);
            }
        }
        ScriptEvent::Exited(self.tree.wait().await)
    }

    /// Ends the tree and waits until it is gone. `next` then gives the remaining output and the exit.
    pub async fn stop(&mut self) {
        self.tree.stop().await;
    }
}
