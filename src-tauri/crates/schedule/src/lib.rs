//! When things are due: cron, RRULE, phrases and zones, with no clock of its own.

mod crontab;
mod describe;
mod ends;
mod error;
mod json_string;
mod moment;
mod notation;
mod phrase;
mod read;
mod recurrence;
mod rule;
mod schedule;
mod sorted;
mod span;
mod time_of_day;
mod timeline;
mod zone;

pub use ends::Ends;
pub use error::ScheduleError;
pub use moment::Moment;
pub use read::{Doubt, Reading, ReadingKind, read_answer, read_request, read_schedule};
pub use rule::{MonthDay, Rule, Unit, Weekday, Window};
pub use schedule::Schedule;
pub use span::Span;
pub use time_of_day::TimeOfDay;
pub use timeline::{Slots, Timeline};
pub use zone::{Zone, tzdata_version};
