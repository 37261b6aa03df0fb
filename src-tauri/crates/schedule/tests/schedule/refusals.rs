//! What is invalid or can never fire.

use rota_schedule::{ReadingKind, Zone, read_request};

use crate::*;

#[test]
fn bad_cron_and_bad_rules_are_errors_that_name_the_cause() {
    let long = format!("{}1 * * * *", "1,".repeat(9000));
    for (text, cause) in [
        ("61 * * * *", "minute"),
        ("*/0 * * * *", "minute"),
        ("*/90 * * * *", "minute"),
        ("0-4294967295 * * * *", "minute"),
        ("x 9 * * *", "minute"),
        ("0 22-2 * * *", "hour"),
        ("0 9 L * *", "day of the month"),
        ("0 9 * 13 *", "valid month"),
        ("0 9 * * 8", "day of the week"),
        ("0 9 * * FRI#2", "day of the week"),
        ("0 9 * *", "has 4"),
        ("0 0 9 * * *", "has 6"),
        ("@reboot", "does not name a time"),
        ("0 0 30 2 *", "never fires"),
        (&long, "1000 bytes"),
        ("every 0s", "at least 1 second"),
        ("FREQ=SOMETIMES", "SOMETIMES"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL"),
        ("FREQ=DAILY;BYHOUR=24", "24"),
        ("FREQ=WEEKLY;BYDAY=éé", "ASCII"),
        ("FREQ=WEEKLY;BYDAY=2MO", "numbered"),
        ("FREQ=DAILY;UNTIL=20200101", "passed"),
        ("FREQ=DAILY\nEXDATE:20270101", "EXDATE"),
        ("DTSTART;TZID=Mars/Base:20270101T090000\nFREQ=DAILY", "not a time zone"),
        ("FREQ=SECONDLY;BYMONTH=2;BYMONTHDAY=30", "never fires"),
        ("FREQ=SECONDLY;INTERVAL=2;BYSECOND=1", "never fires"),
        ("FREQ=YEARLY;BYDAY=MO;BYSETPOS=300", "never fires"),
    ] {
        let error = read_request(text, &Zone::utc(), at(NOW)).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn other_text_is_no_schedule() {
    for text in ["", "fix the build", "2 3 things to fix on the way", "every little thing", "@sam look here"]
    {
        assert_eq!(read_request(text, &Zone::utc(), at(NOW)).unwrap().kind, ReadingKind::None, "{text}");
        assert!(read_schedule(text, &Zone::utc(), at(NOW)).unwrap_err().hint().is_some());
    }
}

#[test]
fn a_form_that_cannot_fire_is_refused_with_the_cause() {
    for (rules, cause) in [
        (json!([]), "needs 1 to 50 rules"),
        (json!([{"kind": "once", "at": NOW}]), "already passed"),
        (json!([{"kind": "hourly", "minute": 60}]), "minute"),
        (json!([{"kind": "daily", "times": []}]), "no time"),
        (json!([{"kind": "weekly", "days": [], "times": ["09:00"]}]), "no day"),
        (json!([{"kind": "monthly", "on": {"kind": "date", "day": 32}, "times": ["09:00"]}]), "32"),
        (json!([{"kind": "every", "count": u32::MAX, "unit": "days"}]), "100 years"),
        (
            json!([{"kind": "hourly", "minute": 0}, {"kind": "cron", "expression": "0 0 31 4 *"}]),
            "31st of April",
        ),
    ] {
        let error = from_form(rules, "UTC").validate(at(NOW)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_last_day_before_the_first_slot_is_refused() {
    let schedule = Schedule { ends: "2026-10-18".parse().ok(), ..typed("0 9 * * mon", NEW_YORK) };
    assert_eq!(
        schedule.validate(at(NOW)).unwrap_err().to_string(),
        "The schedule ends on 18 October 2026, before its first run on 19 October 2026 at 09:00"
    );
}
