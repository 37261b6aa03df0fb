//! Sessions against a scripted peer, and the message shapes of each real agent.

mod failures;
mod opening;
mod peer;
mod tools;
mod turns;

use super::failure::Speaker;
use crate::Known;

fn speaker(id: &str) -> Speaker {
    Speaker { label: id.into(), known: Known::by_id(id).ok() }
}
