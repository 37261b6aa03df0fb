//! What the words of a schedule say, before a clock or a zone gives them instants.

use crate::{Doubt, Weekday, Zone};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    Pace(Pace),
    /// "Twice a day".
    Rate(u32, Period),
    /// `repeats` tells "Mondays" from "on Monday".
    Weekdays {
        days: Vec<Weekday>,
        repeats: bool,
    },
    Except(Vec<Weekday>),
    MonthDays(Vec<MonthPick>),
    Months(Vec<i8>),
    Times(Vec<Clock>),
    DayPart(DayPart),
    /// Minutes past the hour.
    Minutes(Vec<u8>),
    Window(Clock, Clock),
    /// "Business hours", which differ from one office to the next.
    NamedHours {
        workdays: bool,
    },
    Zone(ZoneName),
    Delay(Length),
    Dates(Vec<Day>),
    Start(Point),
    Until(Point),
    For(Length),
    Count(u32),
    Once,
    /// "Periodically": a wish to repeat, with no pace.
    Vague,
    /// A guess that the wording forces.
    Guess(&'static str),
    /// Wording that is about time but has no one meaning.
    Unclear(Ask),
}

impl Part {
    pub fn repeats(&self) -> bool {
        matches!(self, Self::Pace(_) | Self::Rate(..) | Self::Weekdays { repeats: true, .. } | Self::Vague)
    }

    /// Whether it narrows a schedule and cannot be one.
    pub fn only_limits(&self) -> bool {
        use Part::*;
        matches!(self, Except(_) | Zone(_) | Start(_) | Until(_) | For(_) | Count(_) | Once | Guess(_))
            || matches!(self, Window(..) | NamedHours { .. } | Months(_) | Minutes(_))
    }

    pub fn same_kind(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn unclear(question: impl Into<String>) -> Self {
        Self::Unclear(Ask::ambiguous(question))
    }
}

/// A question for the user, and why it is asked.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Ask {
    pub doubt: Doubt,
    pub question: String,
}

impl Ask {
    pub fn ambiguous(question: impl Into<String>) -> Self {
        Self { doubt: Doubt::Ambiguous, question: question.into() }
    }

    pub fn unreadable(words: &str) -> Self {
        let words = crate::error::quoted(words);
        let question = format!("Rota cannot read {words} as part of a schedule. When should this run?");
        Self { doubt: Doubt::Unreadable, question }
    }

    pub fn no_schedule() -> Self {
        let question = "When should this run? For example: every weekday at 9:00, or in 2 hours.".into();
        Self { doubt: Doubt::NoSchedule, question }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Period {
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
}

pub(super) const DAY: i64 = 86_400;

impl Period {
    pub fn times(self, count: i64) -> Length {
        match self {
            Self::Second => Length::Seconds(count),
            Self::Minute => Length::Seconds(count * 60),
            Self::Hour => Length::Seconds(count * 3600),
            Self::Day => Length::Seconds(count * DAY),
            Self::Week => Length::Seconds(count * 7 * DAY),
            Self::Month => Length::Months(count),
            Self::Quarter => Length::Months(count * 3),
            Self::Year => Length::Months(count * 12),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Length {
    Seconds(i64),
    Months(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pace {
    pub length: Length,
    /// The unit that was said: "every quarter" follows the calendar and "every 3 months" does not.
    pub period: Period,
    /// "Every 2 days" is a stretch of time; "daily" wants a time of day.
    pub counted: bool,
}

impl Pace {
    pub fn each(period: Period) -> Self {
        Self { length: period.times(1), period, counted: false }
    }
}

/// A day of the month. A negative place counts from the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MonthPick {
    Date(i8),
    Weekday(i8, Weekday),
    Workday(i8),
}

/// A time as it was said. `minutes` is negative in "quarter to nine".
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clock {
    pub hour: u8,
    pub minutes: i16,
    pub form: ClockForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ClockForm {
    /// With am or pm; `hour` is already on the 24-hour clock.
    Meridiem,
    /// `17`, `09:00` or noon.
    Certain,
    /// `9:30`, which may be either half of the day.
    Digital,
    /// `9` or "half past nine", which may be either half of the day.
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DayPart {
    Morning,
    Afternoon,
    Evening,
    Night,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Day {
    /// Today is 0.
    FromToday(i8),
    Coming(Weekday),
    /// "Next Friday", which some take for the coming one and some for the one after.
    Next(Weekday),
    OfNextWeek(Weekday),
    Date {
        year: Option<i16>,
        month: i8,
        day: i8,
    },
    OfMonth(i8),
    EndOfMonth(i8),
    StartOfNext(Period),
    EndOfThis(Period),
    EndOfNext(Period),
}

/// Where a schedule starts or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Point {
    After(Length),
    On(Day, Option<Clock>, Option<DayPart>),
    At(Clock),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ZoneName {
    Own,
    One(Zone),
    /// An abbreviation that several zones share.
    Shared(String, &'static [&'static str]),
}
