//! When things are due: cron, RRULE, phrases and zones, with no clock of its own.
