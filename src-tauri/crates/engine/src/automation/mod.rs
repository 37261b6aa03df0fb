//! An automation's life, as changes to the store at a time passed in.

pub mod firing;
pub mod lifecycle;
pub mod policy;
#[cfg(test)]
mod tests;
pub mod view;
