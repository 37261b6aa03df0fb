//! Rules that run once: "in 20 minutes", "tomorrow at 9".

use super::{Asking, Setting, ask, days, terms::Terms, times};
use crate::{
    Moment, Rule, Weekday,
    phrase::part::{Clock, ClockForm, DAY, Day, DayPart, Length, MonthPick},
};

pub(super) fn rules(terms: &Terms, setting: &mut Setting) -> Asking<Vec<Rule>> {
    Ok(moments(terms, setting)?.into_iter().map(|at| Rule::Once { at }).collect())
}

pub(super) fn moments(terms: &Terms, setting: &mut Setting) -> Asking<Vec<Moment>> {
    if terms.window.is_some() || !terms.minutes.is_empty() || !terms.except.is_empty() {
        return ask("How often should this run?");
    }
    let mut named = named_days(terms)?;
    if let Some(delay) = terms.delay {
        let at = days::later(setting.now, delay, setting)?;
        if !named.is_empty()
            || (!terms.times.is_empty() && matches!(delay, Length::Seconds(seconds) if seconds % DAY != 0))
        {
            return ask("That names two times. When should this run?");
        }
        if terms.times.is_empty() && terms.day_parts.is_empty() {
            return Ok(vec![Moment::Exact(at)]);
        }
        let date = setting.wall(at).date();
        named.push(Day::Date { year: Some(date.year()), month: date.month(), day: date.day() });
    }
    let mut moments = Vec::new();
    for clock in clocks(terms, &named, setting)? {
        let first = days::first_with(clock.time(), setting.now, setting);
        if named.is_empty() {
            moments.push(Moment::Wall(first.to_datetime(clock.time())));
        }
        for day in &named {
            let mut date = days::date(*day, first, setting)?;
            if !terms.weekdays.is_empty() && !terms.weekdays.contains(&Weekday::of(date)) {
                return ask(format!("{}. Which day should it be?", date.strftime("%-d %B %Y is a %A")));
            }
            let (night, today) = (terms.day_parts.contains(&DayPart::Night), *day == Day::FromToday(0));
            let midnight = clock.minute_of_day() == 0;
            if (night && clock.hour < 6 && !(today && first == date)) || (midnight && today) {
                date = days::next_day(date);
            } else if midnight && clock.form == ClockForm::Certain && !matches!(day, Day::Date { .. }) {
                return ask(
                    "Is that the midnight that starts the day, or the one that ends it? Say 12am or 23:59.",
                );
            }
            moments.push(Moment::Wall(date.to_datetime(clock.time())));
        }
    }
    let passed = |at: &Moment| matches!(at, Moment::Wall(wall) if setting.instant(*wall) <= setting.now);
    if moments.len() > 1 && moments.iter().any(passed) {
        return ask("One of those times has already passed. When should this run?");
    }
    Ok(moments)
}

fn named_days(terms: &Terms) -> Asking<Vec<Day>> {
    let mut named = terms.dates.clone();
    for pick in &terms.month_days {
        match (pick, &terms.months[..]) {
            (MonthPick::Date(day @ 1..), []) => named.push(Day::OfMonth(*day)),
            (MonthPick::Date(day @ 1..), [month]) => {
                named.push(Day::Date { year: None, month: *month, day: *day })
            }
            _ => return ask("Is that once or every month? Give the date, or say \"of every month\"."),
        }
    }
    if terms.month_days.is_empty() && !terms.months.is_empty() {
        return ask("On which date should this run?");
    }
    if named.is_empty() {
        named.extend(terms.weekdays.iter().copied().map(Day::Coming));
    }
    Ok(named)
}

/// Said in the morning, "at 3" is this afternoon.
fn clocks(terms: &Terms, named: &[Day], setting: &mut Setting) -> Asking<Vec<Clock>> {
    if let ([clock], [], [] | [Day::FromToday(0)]) = (&terms.times[..], &terms.day_parts[..], named)
        && let [early, late] = clock.readings()[..]
        && (early.time()..late.time()).contains(&setting.wall(setting.now).time())
    {
        if clock.hour <= 6 || clock.hour == 12 || !named.is_empty() {
            times::assume(late, setting);
            return Ok(vec![late]);
        } else if clock.form == ClockForm::Bare {
            return times::which_half(*clock);
        }
    }
    times::of(terms, true, setting)
}
