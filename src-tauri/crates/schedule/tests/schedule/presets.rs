//! The form's presets, zones and ends.

use crate::*;

fn rule(rule: Value) -> Schedule {
    from_form(json!([rule]), NEW_YORK)
}

#[test]
fn a_fixed_time_runs_once_in_a_gap_and_once_in_a_repeated_hour() {
    let daily = rule(json!({"kind": "daily", "times": ["02:30", "02:10", "03:00"]}));
    assert_slots(&daily, "2027-03-14T00:00Z", &["2027-03-14T07:00", "2027-03-15T06:10"]);
    let daily = rule(json!({"kind": "daily", "times": ["01:30"]}));
    assert_slots(&daily, "2027-11-07T00:00Z", &["2027-11-07T05:30", "2027-11-08T06:30"]);
    assert_slots(&daily, "2027-11-07T06:05Z", &["2027-11-08T06:30"]);
    assert_slots(&rule(json!({"kind": "once", "at": "2027-03-14T02:30"})), NOW, &["2027-03-14T07:00"]);
    assert_slots(&rule(json!({"kind": "once", "at": "2027-11-07T01:30"})), NOW, &["2027-11-07T05:30"]);
}

#[test]
fn hourly_runs_on_both_passes_of_a_repeated_hour() {
    let hourly = rule(json!({"kind": "hourly", "minute": 15}));
    assert_slots(&hourly, "2027-11-07T05:00Z", &["2027-11-07T05:15", "2027-11-07T06:15", "2027-11-07T07:15"]);
}

#[test]
fn monthly_finds_its_day_in_short_months() {
    for (on, expected) in [
        (json!({"kind": "date", "day": 31}), ["2028-02-29T09:00", "2028-03-31T09:00"]),
        (json!({"kind": "last_day"}), ["2028-02-29T09:00", "2028-03-31T09:00"]),
        (
            json!({"kind": "nth_weekday", "nth": 5, "weekday": "tuesday"}),
            ["2028-02-29T09:00", "2028-05-30T09:00"],
        ),
        (json!({"kind": "last_weekday", "weekday": "tuesday"}), ["2028-02-29T09:00", "2028-03-28T09:00"]),
    ] {
        let monthly = from_form(json!([{"kind": "monthly", "on": on, "times": ["09:00"]}]), "UTC");
        assert_slots(&monthly, "2028-02-01T00:00Z", &expected);
    }
}

#[test]
fn an_interval_keeps_its_phase_through_a_clock_change_and_a_late_question() {
    let timeline = typed("every 1 day", NEW_YORK).timeline(at("2026-10-14T14:05:00.7Z")).unwrap();
    assert_eq!(timeline.next_after(at("2020-01-01T00:00Z")), Some(at("2026-10-15T14:05Z")));
    assert_eq!(timeline.next_after(at("2026-12-01T20:00Z")), Some(at("2026-12-02T14:05Z")));
}

#[test]
fn a_window_counts_from_its_opening_and_may_pass_midnight() {
    let window = json!({"from": "22:00", "to": "02:00", "days": ["sunday"]});
    let nights = rule(json!({"kind": "every", "count": 2, "unit": "hours", "window": window}));
    assert_slots(
        &nights,
        NOW,
        &["2026-10-19T02:00", "2026-10-19T04:00", "2026-10-19T06:00", "2026-10-26T02:00"],
    );
    assert_eq!(nights.describe(), "Every 2 hours from 22:00 on Sundays to 02:00 the next day");
}

#[test]
fn an_end_includes_its_last_day_or_instant() {
    for ends in ["2026-10-16", "2026-10-17T03:59:00Z"] {
        let mut late = rule(json!({"kind": "weekdays", "times": ["23:59"]}));
        late.ends = Some(ends.parse().unwrap());
        let slots = late.timeline(at(NOW)).unwrap().upcoming(at(NOW), 9);
        assert_eq!((slots.len(), slots[2]), (3, at("2026-10-17T03:59Z")), "{ends}");
    }
}

#[test]
fn zones_that_chrono_tz_has_wrong_follow_the_system_database() {
    let version = rota_schedule::tzdata_version();
    for (zone, slot) in [
        ("America/Vancouver", "2027-01-15T16:00Z"),
        ("America/Edmonton", "2027-01-15T15:00Z"),
        ("America/Winnipeg", "2027-01-15T14:00Z"),
        ("Africa/Casablanca", "2027-01-15T09:00Z"),
    ] {
        let next = typed("0 9 15 1 *", zone).timeline(at(NOW)).unwrap().next_after(at(NOW));
        assert_eq!(next, Some(at(slot)), "{zone} needs tzdata 2026f or later, and this is {version:?}");
    }
}
