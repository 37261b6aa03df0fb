//! Scripts and agents inside the real sandbox, on files and sockets that each test sets up.
#![cfg(target_os = "linux")]

mod agents;
mod files;
mod processes;
mod protection;
mod secrets;
mod work;
mod world;
