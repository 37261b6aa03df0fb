//! What an automation is, and the one validator and file reader for it.
