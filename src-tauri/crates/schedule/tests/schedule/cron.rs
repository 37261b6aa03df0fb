//! Crontab's meaning.

use crate::*;

#[test]
fn every_reference_case_gives_the_slots_of_debian_cron() {
    let cases = include_str!("../cases/cron.jsonl");
    assert_eq!(cases.lines().count(), 200);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let field = |name: &str| case[name].as_str().unwrap();
        let expected: Vec<Timestamp> = serde_json::from_value(case["next"].clone()).unwrap();
        let after = at(field("after"));
        let timeline = typed(field("text"), field("tz")).timeline(after).unwrap();
        assert_eq!(timeline.upcoming(after, expected.len()), expected, "{line}");
    }
}

#[test]
fn spellings_of_one_expression_agree() {
    let slots = |text| typed(text, NEW_YORK).timeline(at(NOW)).unwrap().upcoming(at(NOW), 20);
    for (text, plain) in [
        ("@Daily", "0 0 * * *"),
        ("@midnight", "0 0 * * *"),
        ("@hourly", "0 * * * *"),
        ("@weekly", "0 0 * * 7"),
        ("@monthly", "0 0 1 * *"),
        ("@annually", "0 0 1 JAN *"),
        ("0 9 * * SAT-SUN", "0 9 * * 0,6"),
        ("0 9 ? * mon-sun", "0 9 * * *"),
        ("0 9 * * */2", "0 9 * * 0,2,4,6"),
        ("0 9 * jan-jun/2 mon,3-4", "0 9 * 1,3,5 1,3,4"),
        ("5/20 9 * * *", "5,25,45 9 * * *"),
        ("\u{feff} \"00\t09  * * 1–5\"\r\n", "0 9 * * 1-5"),
    ] {
        assert_eq!(slots(text), slots(plain), "{text}");
    }
}
