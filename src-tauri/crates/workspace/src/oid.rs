//! The id of a git object.

use std::fmt;
use std::str::FromStr;

use crate::WorkspaceError;

/// A full SHA-1 object id.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Oid(pub(crate) git2::Oid);

impl fmt::Display for Oid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl FromStr for Oid {
    type Err = WorkspaceError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match git2::Oid::from_str(text) {
            // git2 pads a short id with zeros, which names another object.
            Ok(id) if text.len() == 40 => Ok(Self(id)),
            _ => Err(WorkspaceError::Invalid { what: "commit id", value: text.to_owned() }),
        }
    }
}
