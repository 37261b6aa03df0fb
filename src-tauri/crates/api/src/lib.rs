//! The requests, replies and events that the engine and all its clients share.

mod agent;
mod automation;
mod calls;
mod error;
mod event;
mod id;
mod memory;
mod notice;
mod project;
mod proposal;
mod run;
mod schedule;
mod settings;
mod thread;
mod transcript;
mod verdict;

pub use agent::*;
pub use automation::*;
pub use calls::*;
pub use error::*;
pub use event::*;
pub use id::*;
pub use memory::*;
pub use notice::*;
pub use project::*;
pub use proposal::*;
pub use rota_definition::{Definition, Environment, FailureLimit, Missed, Mode, Permissions, Task};
pub use run::*;
pub use schedule::*;
pub use settings::*;
pub use thread::*;
pub use transcript::*;
pub use verdict::*;
