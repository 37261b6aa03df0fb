//! A request completed by the answers to its questions.

use rota_schedule::{Doubt, Reading, read_answer};

use crate::*;

fn answered(request: &str, answer: &str) -> Reading {
    read_answer(request, answer, &NEW_YORK.parse().unwrap(), at(NOW)).unwrap()
}

#[test]
fn an_answer_fills_the_gap_and_leaves_the_task_alone() {
    for (request, answer, words) in [
        ("/automation check PRs", "every weekday at 9", "Every weekday at 09:00"),
        ("/automation check PRs", "run it every 2 hours please", "Every 2 hours"),
        ("/automation check PRs", "*/5 * * * *", "Every 5 minutes"),
        ("check PRs every night", "11", "Every day at 23:00"),
        ("check PRs every night", "at 2am.", "Every day at 02:00"),
        ("check PRs every night", "actually, Fridays at 4pm", "Every Friday at 16:00"),
        ("check PRs every night", "every 3 hours", "Every 3 hours"),
        ("check PRs every Friday at 5", "pm", "Every Friday at 17:00"),
        ("check PRs every Friday at 5", "17:00", "Every Friday at 17:00"),
        ("check PRs twice a day", "9am and 4pm", "Every day at 09:00 and 16:00"),
        ("check PRs periodically", "30 minutes", "Every 30 minutes"),
        ("check PRs weekly", "Tuesday 10am", "Every Tuesday at 10:00"),
        ("check PRs weekly\nTuesday", "10am", "Every Tuesday at 10:00"),
        ("/automation check PRs\nmonthly\nthe 3rd", "noon", "On the 3rd of every month at 12:00"),
        ("check PRs tomorrow", "3pm", "Once on 15 October 2026 at 15:00"),
        ("check PRs next Friday at 2pm", "23 October", "Once on 23 October 2026 at 14:00"),
        ("check PRs today at 9am", "tomorrow", "Once on 15 October 2026 at 09:00"),
        ("check PRs hourly during business hours", "8 to 6", "Every hour from 08:00 to 18:00 on weekdays"),
        ("every day after lunch check PRs", "13:30", "Every day at 13:30"),
        ("/automation every day at 9am", "check PRs", "Every day at 09:00"),
        ("/automation\nevery day at 9am", "check PRs", "Every day at 09:00"),
        ("/automation\ncheck PRs", "every day at 9am", "Every day at 09:00"),
        ("/automation 0 9 * * *", "check PRs", "Every day at 09:00"),
        ("/automation\n0 9 * * *", "check PRs", "Every day at 09:00"),
    ] {
        let reading = answered(request, answer);
        let read = (reading.schedule.as_ref().map(Schedule::describe), reading.task.as_deref());
        assert_eq!(read, (Some(words.into()), Some("check PRs")), "{request} + {answer}: {reading:?}");
    }
}

#[test]
fn an_answer_may_name_the_zone() {
    for answer in ["India", "Asia/Kolkata"] {
        let schedule = answered("check PRs daily at 9am IST", answer).schedule.unwrap();
        assert_eq!(schedule.zone.to_string(), "Asia/Kolkata");
    }
}

#[test]
fn limits_and_lines_of_the_request_outlast_the_answer() {
    let reading =
        answered("/automation periodically, at most 5 times, until it is green:\n- pull\n- test", "hourly");
    assert_eq!((reading.max_runs, reading.stop_when.as_deref()), (Some(5), Some("it is green")));
    assert_eq!(reading.task.as_deref(), Some("- pull\n- test"));
}

#[test]
fn time_words_in_a_task_given_as_an_answer_stay_in_it() {
    let reading = answered("/automation every Monday at 9am", "list what is due tomorrow at 5pm");
    assert_eq!(reading.schedule.unwrap().describe(), "Every Monday at 09:00");
    assert_eq!(reading.task.as_deref(), Some("list what is due tomorrow at 5pm"));
}

#[test]
fn an_answer_that_settles_nothing_gets_the_question_again() {
    assert_eq!(answered("check PRs every night", "whatever suits").doubt, Some(Doubt::Ambiguous));
    assert_eq!(answered("/automation check PRs", "cada día a las 9").doubt, Some(Doubt::Unreadable));
}
