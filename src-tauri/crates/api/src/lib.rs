//! The requests, replies and events that the engine and all its clients share.

mod agent;
mod automation;
mod calls;
mod error;
mod event;
mod id;
mod project;
mod run;
mod schedule;
mod settings;
mod transcript;

pub use agent::*;
pub use automation::*;
pub use calls::*;
pub use error::*;
pub use event::*;
pub use id::*;
pub use project::*;
pub use rota_definition::{Definition, Environment, FailureLimit, Missed, Permissions, Task};
pub use run::*;
pub use schedule::*;
pub use settings::*;
pub use transcript::*;
