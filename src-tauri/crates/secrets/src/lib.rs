//! Keeps secrets in the OS keyring, and masks them in text and files.

mod files;
mod forms;
mod mask;
mod stream;
mod value;
mod vault;

pub use mask::{MARK, Mask};
pub use stream::MaskedStream;
pub use value::{LONGEST_BYTES, SHORTEST_BYTES, Secret, Unfit};
pub use vault::{Keyring, KeyringError};
