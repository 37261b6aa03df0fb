//! Owns a data folder or attaches to its owner, over HTTP on loopback.
