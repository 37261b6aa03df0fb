//! Starts coding agents and scripts under supervision, and speaks ACP.
