//! Automations, the scheduler, runs and their store.
