//! Which of Rota's own programs a request comes through, for the audit list.

use axum::http::HeaderName;
use rota_api::Actor;

/// Believed only beside the owner's token.
pub const CLIENT_HEADER: HeaderName = HeaderName::from_static("rota-client");

#[derive(Clone, Copy)]
pub enum Surface {
    Window,
    CommandLine,
}

impl Surface {
    pub fn name(self) -> &'static str {
        match self {
            Self::Window => "window",
            Self::CommandLine => "command-line",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Window, Self::CommandLine].into_iter().find(|surface| surface.name() == name)
    }

    pub fn actor(self) -> Actor {
        match self {
            Self::Window => Actor::Window,
            Self::CommandLine => Actor::CommandLine,
        }
    }
}
