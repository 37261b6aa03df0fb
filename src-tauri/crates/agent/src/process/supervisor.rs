//! The process that stands between the host and a child, and ends all the child's descendants.

use std::ffi::OsString;
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, process, thread};

use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitOptions, setsid, wait};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::{control, platform};

/// Lets a helper such as `tee` flush after the child has exited.
const LINGER: Duration = Duration::from_millis(100);
const AFTER_INT: Duration = Duration::from_secs(1);
const AFTER_TERM: Duration = Duration::from_secs(2);
/// KILL is repeated, because a process can fork between being listed and being signalled.
const AFTER_KILL: Duration = Duration::from_millis(50);
const KILL_ROUNDS: usize = 200;
/// Call this first in `main`. In a process that a [`Launcher`](crate::Launcher) started, it
/// supervises the child and never returns.
pub fn supervise_if_asked() {
    let mut args = env::args_os().skip(1);
    let first = args.next().unwrap_or_default();
    if first == control::SUPERVISE_CONFINED {
        if let Err(error) = platform::seal() {
            let _ = writeln!(io::stderr(), "rota: cannot complete the sandbox: {error}");
            process::exit(1);
        }
    } else if first != control::SUPERVISE {
        return;
    }
    let program = args.next().unwrap_or_default();
    if let Err(error) = supervise(&program, args) {
        let _ = writeln!(io::stderr(), "rota: cannot run {}: {error}", program.display());
        process::exit(control::CANNOT_START);
    }
    process::exit(0);
}

fn supervise(program: &OsString, args: impl Iterator<Item = OsString>) -> io::Result<()> {
    let mut host = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let [input, output] = control::receive_streams(&host)?;
    // What the host was started with, such as an open folder or socket, would lead out of a sandbox.
    close_fds::set_fds_cloexec(3, &[]);
    // Leaves the host's terminal: its Ctrl-C does not reach the tree, and nothing can prompt on it.
    setsid()?;
    platform::adopt_orphans()?;
    let wakes = watch(host.try_clone()?)?;
    // A group of its own keeps a script's `kill 0` away from the supervisor.
    let child = Command::new(program).args(args).stdin(input).stdout(output).process_group(0).spawn()?;
    let child = Pid::from_child(&child);
    // The host may be dead at either report, and the tree must end all the same.
    let _ = writeln!(host, "{}", child.as_raw_nonzero());

    let mut family = Family { child, status: None, wakes };
    family.run();
    family.end();
    if let Some(status) = family.status {
        let _ = writeln!(host, "{status}");
    }
    Ok(())
}

enum Wake {
    ChildChanged,
    Stop,
}

fn watch(mut host: UnixStream) -> io::Result<Receiver<Wake>> {
    let (wake, wakes) = mpsc::channel();
    let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGTERM])?;
    let on_signal = wake.clone();
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            let _ = on_signal.send(if signal == SIGCHLD { Wake::ChildChanged } else { Wake::Stop });
        }
    })?;
    thread::Builder::new().spawn(move || {
        let _ = io::copy(&mut host, &mut io::sink());
        let _ = wake.send(Wake::Stop);
    })?;
    Ok(wakes)
}

struct Family {
    child: Pid,
    /// The child's raw wait status, once it has exited.
    status: Option<i32>,
    wakes: Receiver<Wake>,
}

impl Family {
    /// Returns when the child has exited or a stop is asked for.
    fn run(&mut self) {
        while self.status.is_none() && matches!(self.wakes.recv(), Ok(Wake::ChildChanged)) {
            self.reap();
        }
    }

    fn end(&mut self) {
        if self.status.is_none() {
            platform::signal_tree(self.child, Signal::INT);
            // Background jobs ignore INT, so only the child is waited for.
            self.wait_until(AFTER_INT, |family| {
                family.reap();
                family.status.is_some()
            });
        }
        if self.wait_until(LINGER, Self::is_gone) {
            return;
        }
        platform::signal_tree(self.child, Signal::TERM);
        if self.wait_until(AFTER_TERM, Self::is_gone) {
            return;
        }
        for _ in 0..KILL_ROUNDS {
            platform::signal_tree(self.child, Signal::KILL);
            if self.wait_until(AFTER_KILL, Self::is_gone) {
                return;
            }
        }
        let _ = writeln!(io::stderr(), "rota: a process could not be ended; it may belong to another user");
    }

    fn wait_until(&mut self, limit: Duration, done: impl Fn(&mut Self) -> bool) -> bool {
        let deadline = Instant::now() + limit;
        while !done(self) {
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
            let _ = self.wakes.recv_timeout(left);
        }
        true
    }

    fn is_gone(&mut self) -> bool {
        !self.reap() && !platform::has_strays(self.child)
    }

    /// Collects every child that has exited, and says whether any is still running.
    fn reap(&mut self) -> bool {
        loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some((pid, status))) if pid == self.child && self.status.is_none() => {
                    self.status = Some(status.as_raw());
                }
                Ok(Some(_)) | Err(Errno::INTR) => {}
                Ok(None) => return true,
                Err(_) => return false,
            }
        }
    }
}
