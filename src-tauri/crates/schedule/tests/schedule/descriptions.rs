//! Schedules in words.

use crate::*;

#[test]
fn typed_schedules_are_said_in_words() {
    for (text, words) in [
        ("0 9 * * 1-5", "Every weekday at 09:00"),
        ("* * * * *", "Every minute"),
        ("@hourly", "Every hour at :00"),
        ("*/15 9-17 * * 1-5", "Every 15 minutes from 09:00 to 17:45 on weekdays"),
        ("0 */6 * * *", "Every day at 00:00, 06:00, 12:00 and 18:00"),
        ("*/25 * * * *", "Every hour at :00, :25 and :50"),
        ("10-40/10 0-3 * jan,jul *", "At minutes 10, 20, 30 and 40 of hours 0 to 3 in January and July"),
        ("0 9 13 * fri", "On the 13th of every month and on Fridays at 09:00"),
        ("0 9 1-31 * fri", "Every day at 09:00"),
        ("0 9 */2 * mon", "On odd days of every month (only if a Monday) at 09:00"),
        ("0 9 1 */3 *", "On the 1st of January, April, July and October at 09:00"),
        ("Every 90 Minutes", "Every 90 minutes"),
        ("every 1h", "Every hour"),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;BYHOUR=9", "Every other week on Tuesdays at 09:00"),
        ("FREQ=DAILY;INTERVAL=3;BYHOUR=12;COUNT=4", "Every 3 days at 12:00, 4 times"),
        ("FREQ=MONTHLY;BYDAY=-1FR;BYHOUR=17", "On the last Friday of every month at 17:00"),
        (
            "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1;BYHOUR=15",
            "On the last weekday of every month at 15:00",
        ),
        ("FREQ=MONTHLY;INTERVAL=3;BYMONTHDAY=-1;BYHOUR=9", "Every 3 months on the last day at 09:00"),
        ("FREQ=MINUTELY;INTERVAL=15;BYDAY=SA,SU", "Every 15 minutes on Saturdays and Sundays"),
        ("DTSTART:20270105T093000 RRULE:FREQ=YEARLY", "On the 5th of January at 09:30, from 5 January 2027"),
        ("RRULE:FREQ=YEARLY;BYWEEKNO=20", "RRULE FREQ=YEARLY;BYWEEKNO=20"),
    ] {
        assert_eq!(typed(text, NEW_YORK).describe(), words);
    }
}

#[test]
fn several_rules_and_an_end_make_one_sentence() {
    let rules = json!([
        {"kind": "weekly", "days": ["friday", "monday"], "times": ["18:00", "9:00"]},
        {"kind": "monthly", "on": {"kind": "date", "day": 31}, "times": ["07:00"]},
    ]);
    assert_eq!(
        Schedule { ends: "2027-03-31".parse().ok(), ..from_form(rules, "UTC") }.describe(),
        "Every Monday and Friday at 09:00 and 18:00; and on the 31st of every month at 07:00 \
         (the last day in shorter months), through 31 March 2027"
    );
}
