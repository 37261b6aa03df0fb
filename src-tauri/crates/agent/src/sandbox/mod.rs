//! Confines a process tree: bubblewrap on Linux, Seatbelt on macOS.
//!
//! A [`Confinement`] becomes a `Layout` of rules by path, which each system's tool then enforces.

mod bubblewrap;
mod caches;
mod confinement;
mod credentials;
mod detect;
mod enclosure;
mod guard;
mod layout;
mod plan;
mod programs;
mod route;
mod seatbelt;
mod variables;

pub use confinement::Confinement;
pub(crate) use confinement::{Needs, State};
pub use credentials::credential_paths;
pub use detect::{NoSandbox, Sandbox};
pub(crate) use enclosure::Enclosure;
pub(crate) use variables::{home, path_in};
