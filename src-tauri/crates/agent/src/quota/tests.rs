//! The ways in which providers say when a limit ends.

use jiff::tz::TimeZone;

use super::reset_in_zone;

/// It is 13:00 on 26 December 2026 in Berlin, and 05:00 in Edmonton.
fn reset(message: &str) -> Option<String> {
    let (now, berlin) = ("2026-12-26T12:00:00Z".parse().unwrap(), TimeZone::get("Europe/Berlin").unwrap());
    reset_in_zone(message, now, &berlin).map(|time| time.to_string())
}

#[test]
fn a_delay_counts_from_now() {
    for (message, time) in [
        ("Try again in ~8700 min", "2027-01-01T13:00:00Z"),
        ("You've hit your usage limit. Try again in 2 days 3 hours 4 minutes.", "2026-12-28T15:04:00Z"),
        ("Limit 30000, Used 29000. Please try again in 1m30.5s. Visit", "2026-12-26T12:01:30.5Z"),
        ("Your quota will reset after 2h3m4s.", "2026-12-26T14:03:04Z"),
        ("Please retry after 60 seconds", "2026-12-26T12:01:00Z"),
        (r#"{"retryDelay":"34s"}"#, "2026-12-26T12:00:34Z"),
        ("Retry in 5s. The daily limit resets in about 1 hour and 30 minutes", "2026-12-26T13:30:00Z"),
    ] {
        assert_eq!(reset(message).as_deref(), Some(time), "{message}");
    }
}

#[test]
fn a_time_is_the_next_such_time_in_its_zone_or_the_local_one() {
    for (message, time) in [
        ("You've hit your limit · resets 10:20pm (America/Phoenix)", "2026-12-27T05:20:00Z"),
        ("You've hit your session limit · resets 12am (UTC)", "2026-12-27T00:00:00Z"),
        ("Your limit will reset at 9am (Asia/Kolkata).", "2026-12-27T03:30:00Z"),
        ("You've hit your weekly limit · resets Jan 2, 3pm (UTC)", "2027-01-02T15:00:00Z"),
        ("resets Dec 29 at 12:30pm", "2026-12-29T11:30:00Z"),
        ("or try again at 3:45 PM.", "2026-12-26T14:45:00Z"),
        ("Try again at Jan 3rd, 2027 9:01 PM.", "2027-01-03T20:01:00Z"),
        ("You will regain access on 2027-01-01 at 00:00 UTC.", "2027-01-01T00:00:00Z"),
        ("Your limit will reset at 2026-12-27 08:15:30", "2026-12-27T07:15:30Z"),
        ("resets at 2026-12-27T01:00:00+08:00.", "2026-12-26T17:00:00Z"),
        ("Claude AI usage limit reached|1798300800", "2026-12-26T16:00:00Z"),
    ] {
        assert_eq!(reset(message).as_deref(), Some(time), "{message}");
    }
}

#[test]
fn what_names_no_believable_time_gives_none() {
    for message in [
        "exceeded retry limit, last status: 429 Too Many Requests",
        "Try again later.",
        "Will retry 3 more times",
        "resets 11:55am (UTC)",
        "resets 13pm",
        "resets 3pm (Mars/Olympus)",
        "resets Feb 30, 3pm",
        "Try again at Dec 1st, 2026 9:01 PM.",
        "try again in 400 days",
        "try again in 99999999999999999999999999 hours",
    ] {
        assert_eq!(reset(message), None, "{message}");
    }
}
