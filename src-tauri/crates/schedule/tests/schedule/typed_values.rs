//! Zones, spans and ends as people type them.

use rota_schedule::{Ends, Span, Zone};

use crate::*;

#[test]
fn zones_take_any_letter_case_and_offsets() {
    for (text, name) in
        [(" america/new york", NEW_YORK), ("utc", "UTC"), ("utc+5:30", "UTC+05:30"), ("GMT-3", "UTC-03:00")]
    {
        assert_eq!(text.parse::<Zone>().unwrap().to_string(), name);
    }
    for text in ["", "UTC+25", "UTC+5:99", "../etc/passwd", "UTC+é1"] {
        assert!(text.parse::<Zone>().is_err(), "{text}");
    }
    assert_eq!("Berlin".parse::<Zone>().unwrap_err().hint().unwrap(), "Did you mean Europe/Berlin?");
    assert!(Zone::names().contains(&NEW_YORK.to_owned()));
    assert_slots(&typed("0 8 * * *", "UTC+05:30"), NOW, &["2026-10-15T02:30"]);
}

#[test]
fn spans_read_back_what_they_print() {
    for (text, seconds) in [
        ("6h", 21_600),
        ("90 Minutes", 5400),
        ("1h30m", 5400),
        ("1.5h", 5400),
        ("1 week and 1s", 604_801),
        ("0s", 0),
    ] {
        let span: Span = text.parse().unwrap();
        assert_eq!(span.duration().as_secs(), seconds);
        assert_eq!(span.to_string().parse(), Ok(span));
    }
    for text in ["", "30", "-5m", "1 month", "99999 days", "soon"] {
        assert!(text.parse::<Span>().is_err(), "{text}");
    }
}

#[test]
fn an_end_is_a_real_day_or_an_instant_with_an_offset() {
    for text in ["2027-02-30", "2027-03-31T17:00", "tomorrow"] {
        assert!(text.parse::<Ends>().is_err(), "{text}");
    }
}

#[test]
fn json_keeps_its_shape() {
    let stored = json!({
        "rules": [{"kind": "once", "at": "2027-03-01T09:00"}, {"kind": "every", "count": 5, "unit": "minutes"}],
        "zone": "Europe/Berlin",
        "ends": "2027-03-31",
    });
    let schedule: Schedule = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(serde_json::to_value(schedule).unwrap(), stored);
}
