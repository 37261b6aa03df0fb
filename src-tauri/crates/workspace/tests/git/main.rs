//! The crate's behaviour on real repositories, with the real git and git-lfs.
#![cfg(unix)]

mod base;
mod checkout;
mod clones;
mod copy;
mod diff;
mod fetch;
mod memory;
mod open;
mod private;
mod snapshot;
mod submodule;
mod worktree;
mod world;
