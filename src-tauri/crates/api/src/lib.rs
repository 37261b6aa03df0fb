//! The requests, replies and events that the engine and all its clients share.
