//! Requests from the OS to stop. From `listen` on, they no longer end the process by themselves.

use rota_api::{ApiError, ErrorCode, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// Ctrl-C.
    Interrupt,
    Terminate,
}

pub struct Signals {
    interrupt: platform::Interrupt,
    terminate: platform::Terminate,
}

impl Signals {
    pub fn listen() -> Result<Self> {
        let (interrupt, terminate) = platform::listen().map_err(|error| {
            ApiError::new(ErrorCode::Internal, format!("Rota cannot listen for signals: {error}."))
        })?;
        Ok(Self { interrupt, terminate })
    }

    pub async fn next(&mut self) -> Signal {
        tokio::select! {
            _ = self.interrupt.recv() => Signal::Interrupt,
            _ = self.terminate.recv() => Signal::Terminate,
        }
    }
}

#[cfg(unix)]
mod platform {
    pub use tokio::signal::unix::{Signal as Interrupt, Signal as Terminate};
    use tokio::signal::unix::{SignalKind, signal};

    pub fn listen() -> std::io::Result<(Interrupt, Terminate)> {
        Ok((signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }
}

#[cfg(windows)]
mod platform {
    pub use tokio::signal::windows::{CtrlC as Interrupt, CtrlClose as Terminate};
    use tokio::signal::windows::{ctrl_c, ctrl_close};

    pub fn listen() -> std::io::Result<(Interrupt, Terminate)> {
        Ok((ctrl_c()?, ctrl_close()?))
    }
}
