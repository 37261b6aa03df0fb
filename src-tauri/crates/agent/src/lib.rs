//! Starts coding agents and scripts under supervision, and speaks the Agent Client Protocol.

mod agent;
mod catalog;
mod error;
mod install;
mod probe;
mod process;
mod session;

pub use agent::Agent;
pub use catalog::{Known, catalog};
pub use error::{AgentError, AgentErrorKind};
pub use install::install;
pub use probe::{Probe, probe};
pub use process::{
    Environment, Exit, LaunchError, Launcher, Script, ScriptEvent, login_path, supervise_if_asked,
};
pub use session::{
    Access, AgentOption, Choice, Event, FileEdit, McpCall, McpServer, Offer, PermissionRequest, PlanStep,
    Session, SessionRequest, Stop, ToolCall, ToolKind, ToolStatus, TurnEnd,
};
