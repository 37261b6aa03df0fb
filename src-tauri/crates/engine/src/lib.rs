//! Automations, the scheduler, runs and their store.
//!
//! A run flows through the modules in this order: `scheduler` (or Run now, in `automation`) records it,
//! `queue` admits it, and `run` takes it through a `workspace` and a `turn` and settles it.

mod agents;
mod api;
mod automation;
mod clock;
mod control;
mod engine;
mod error;
mod queue;
mod recovery;
mod run;
mod scheduler;
#[cfg(test)]
mod simulation;
mod store;
mod text;
mod turn;
mod workspace;

pub use api::schedules::read_schedule;
pub use engine::{Engine, Options, Role};
