//! Says a cron expression in words.

use super::{
    sentence::DayWords,
    words::{each_of, months, on_days, ordinal, ranges},
};
use crate::{Weekday, crontab::Crontab};

pub(super) fn describe(crontab: &Crontab) -> String {
    days(crontab).at(&crontab.hours, &crontab.minutes)
}

fn days(crontab: &Crontab) -> DayWords {
    let weekdays = &crontab.weekdays[..];
    let (any_date, any_weekday) = (crontab.dates.len() == 31, weekdays.len() == 7);
    let some_months = (crontab.months.len() < 12).then(|| months(&crontab.months));
    let in_months = some_months.as_ref().map(|months| format!(" in {months}")).unwrap_or_default();
    if crontab.either_day && (any_date || any_weekday) {
        return DayWords::weekly(&Weekday::ALL).followed_by(&in_months);
    }
    if any_date {
        return DayWords::weekly(weekdays).followed_by(&in_months);
    }
    let dates = match crontab.dates.iter().copied().eq((1..=31).step_by(2)) {
        true => "odd days".into(),
        false => format!("the {}", ranges(&crontab.dates, ordinal)),
    };
    let dates = DayWords::on(&format!("{dates} of {}", some_months.as_deref().unwrap_or("every month")));
    match (any_weekday, crontab.either_day) {
        (true, _) => dates,
        (false, true) => dates.followed_by(&format!(" and{}{in_months}", on_days(weekdays))),
        (false, false) => dates.followed_by(&format!(" (only if a {})", each_of(weekdays, "or"))),
    }
}
