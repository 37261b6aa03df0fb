//! Reads a request in English: finds its schedule clause, builds the schedule and leaves the task.

mod afterthought;
mod answer;
mod build;
mod choice;
mod foreign;
mod grammar;
mod intent;
mod mention;
mod opening;
mod part;
mod request;
mod role;
mod spelling;
mod stop;
mod stray;
mod task;
mod tie;
mod token;
mod vocabulary;

pub(crate) use self::{answer::answered, request::Request};
