//! What an automation is, and the one validator and file reader for it.

mod definition;
mod file;
mod problem;
mod tidy;
mod timing;
mod validate;

pub use definition::{Definition, Environment, FailureLimit, Missed, Mode, Permissions, Task};
pub use file::{read_file, read_text};
pub use problem::{Position, Problem};
