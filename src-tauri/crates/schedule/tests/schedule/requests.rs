//! What a reading holds beside its schedule.

use rota_schedule::{Doubt, Reading, ReadingKind, Zone, read_request};

use crate::*;

fn read(text: &str) -> Reading {
    read_request(text, &NEW_YORK.parse().unwrap(), at(NOW)).unwrap()
}

#[test]
fn the_task_is_what_was_typed_less_the_schedule() {
    for (text, task, stop_when) in [
        ("/automation Every weekday at 9:00, inspect PRs.", "inspect PRs.", None),
        ("/create-automation: hourly - tidy `a  b`", "tidy `a  b`", None),
        ("please sweep alerts every 30 minutes (7am-9pm daily)", "sweep alerts", None),
        ("nudge me at 3pm to tag the build", "nudge me to tag the build", None),
        ("Find dead code. Do this daily at 9am. Be brief.", "Find dead code. Be brief.", None),
        ("daily at 7am:\n1. pull\n\n  2. test\r\nthen report", "1. pull\n\n  2. test\r\nthen report", None),
        ("create an automation to prune images every 6h", "prune images", None),
        (
            "every 10 min read the comments; if there are no issues, stop",
            "read the comments",
            Some("there are no issues"),
        ),
        ("check CI every 5m and stop when it's green.", "check CI.", Some("it's green")),
        ("every 5m check CI until three runs pass in a row", "check CI", Some("three runs pass in a row")),
        (
            "every 5m check CI. If it is green, tell me and stop.",
            "check CI. If it is green, tell me.",
            Some("it is green"),
        ),
        ("at 3pm retry the build until it passes", "retry the build until it passes", None),
    ] {
        let reading = read(text);
        assert_eq!(
            (reading.task.as_deref(), reading.stop_when.as_deref()),
            (Some(task), stop_when),
            "{text}"
        );
    }
}

#[test]
fn a_command_is_never_chat() {
    for (text, doubt) in [
        ("/automation", Doubt::NoSchedule),
        ("/automation how does cron work?", Doubt::NoSchedule),
        ("/automation tous les jours à 9:00 lance les tests", Doubt::Unreadable),
        ("/automation every full moon, howl", Doubt::Unreadable),
        ("/create-automation every Friday at 5 tag it", Doubt::Ambiguous),
    ] {
        let reading = read(text);
        assert_eq!((reading.kind, reading.doubt), (ReadingKind::Question, Some(doubt)), "{text}");
    }
    let alone = read("/automation every day at 9am");
    assert_eq!((alone.kind, alone.task), (ReadingKind::Schedule, None));
}

#[test]
fn only_a_clear_order_is_taken_out_of_the_chat() {
    for text in ["every day at 9am check PRs", "can you ping me in 5 minutes?", "look over PRs every night"] {
        assert!(read(text).asks_for_schedule, "{text}");
    }
    for text in ["every day at 9am", "0 9 * * *", "fix it later", "ship it tomorrow", "lunch at noon?"] {
        assert!(!read(text).asks_for_schedule, "{text}");
    }
}

#[test]
fn what_is_filled_in_is_listed() {
    assert_eq!(read("every Monday at 9 test").assumptions, ["With no am or pm, the time is taken as 09:00."]);
    assert_eq!(read("every Monday at 9am test").assumptions, [""; 0]);
}

#[test]
fn a_schedule_box_drops_nothing() {
    assert_eq!(
        typed("weekdays at 9am until 2027-03-31", "UTC").describe(),
        "Every weekday at 09:00, through 31 March 2027"
    );
    for (text, cause) in [
        ("every hour, 3 times", "number of runs"),
        ("every hour until it passes", "stop condition"),
        ("tomorrow at 9am until it passes", "until it passes"),
        ("every hour check the build", "check the build"),
        ("0 9 * * * check the build", "check the build"),
        ("every night", "At what time"),
        ("0 9 * * * UTC", "cannot follow cron"),
    ] {
        let error = read_schedule(text, &Zone::utc(), at(NOW)).expect_err(text).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_long_task_keeps_its_middle_and_is_searched_at_both_ends() {
    let task = format!("{0}Skip Mondays. {0}", "Check it. ".repeat(150));
    let reading = read(&format!("Every day at 9am: {task}Stop after 3 runs."));
    assert_eq!(reading.schedule.unwrap().describe(), "Every day at 09:00");
    assert_eq!((reading.max_runs, reading.task.as_deref()), (Some(3), Some(task.trim())));
}

#[test]
fn text_over_the_limit_is_refused() {
    let text = format!("every hour say {}", "x".repeat(64 * 1024));
    assert!(read_request(&text, &Zone::utc(), at(NOW)).unwrap_err().to_string().contains("64 KiB"));
    assert_eq!(read(&text[..64 * 1024]).kind, ReadingKind::Schedule);
}
