//! Missed slots and gaps.

use crate::*;

#[test]
fn a_year_of_sleep_is_counted_exactly() {
    let (after, until) = (at("2027-01-01T00:00Z"), at("2028-01-01T00:00Z"));
    for (text, count) in
        [("every 1s", 31_536_000), ("FREQ=SECONDLY", 31_536_000), ("* * * * *", 525_600), ("30 2 * * *", 365)]
    {
        let mut schedule = typed(text, NEW_YORK);
        for _ in 0..2 {
            let slots = schedule.timeline(at(NOW)).unwrap().slots_between(after, until).unwrap();
            assert_eq!(slots.count, count, "{text}");
            // A slot that two rules share is one slot.
            schedule.rules.extend(typed("30 2 * * *", NEW_YORK).rules);
        }
    }
}

#[test]
fn a_clock_set_back_has_no_slots() {
    let timeline = typed("* * * * *", "UTC").timeline(at(NOW)).unwrap();
    assert_eq!(timeline.slots_between(at(NOW), at("2026-10-13T00:00Z")), None);
    assert_eq!(timeline.slots_between(at(NOW), at(NOW)), None);
}

#[test]
fn the_ends_of_time_are_answered() {
    for text in ["* * * * *", "every 1s", "FREQ=YEARLY;BYDAY=MO;BYSETPOS=-1", "FREQ=YEARLY;BYWEEKNO=1"] {
        for anchor in [Timestamp::MIN, Timestamp::MAX] {
            let timeline = typed(text, NEW_YORK).timeline(anchor).unwrap();
            assert_eq!(timeline.next_after(Timestamp::MAX), None);
            let fires = anchor == Timestamp::MIN || text == "* * * * *";
            assert_eq!(timeline.next_after(Timestamp::MIN).is_some(), fires, "{text}");
        }
    }
}

#[test]
fn the_shortest_gap_sees_rare_slots_and_other_rules() {
    let gap = |schedule: Schedule| {
        schedule.timeline(at(NOW)).unwrap().shortest_gap(at(NOW)).map(|gap| gap.as_secs())
    };
    assert_eq!(gap(typed("every 90s", "UTC")), Some(90));
    assert_eq!(gap(typed("*/7 * * * *", "UTC")), Some(240));
    assert_eq!(gap(typed("0,1 0 29 2 *", "UTC")), Some(60));
    let once = json!({"kind": "once", "at": "2027-06-01T09:00:02Z"});
    assert_eq!(gap(from_form(json!([once]), "UTC")), None);
    assert_eq!(gap(from_form(json!([{"kind": "cron", "expression": "*/5 * * * *"}, once]), "UTC")), Some(2));
}
