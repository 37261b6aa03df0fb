//! What holds for every schedule, near clock changes.

use jiff::SignedDuration;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use rota_schedule::Slots;

use crate::*;

fn rule() -> impl Strategy<Value = Value> {
    let time =
        || (select(vec![0, 1, 2, 3, 23]), select(vec![0, 15, 30])).prop_map(|(h, m)| format!("{h}:{m:02}"));
    let cron = (select(vec!["*/20", "0", "15,30"]), select(vec!["*", "*/2", "0-3", "23"]));
    let rrule =
        select(vec!["HOURLY;INTERVAL=5", "MINUTELY;INTERVAL=47", "DAILY;BYHOUR=0,1,2,3;BYSETPOS=2,3"]);
    prop_oneof![
        (time(), time()).prop_map(|(one, other)| json!({"kind": "daily", "times": [one, other]})),
        (15..200).prop_map(|count| json!({"kind": "every", "count": count, "unit": "minutes"})),
        (15..200, time()).prop_map(|(count, to)| json!({"kind": "every", "count": count, "unit": "minutes",
            "window": {"from": "22:00", "to": to, "days": ["saturday", "sunday"]}})),
        cron.prop_map(
            |(minute, hour)| json!({"kind": "cron", "expression": format!("{minute} {hour} * * *")})
        ),
        rrule.prop_map(|rule| json!({"kind": "rrule", "text": format!("FREQ={rule}")})),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn counting_equals_stepping_and_steps_only_go_forward(
        rules in prop::collection::vec(rule(), 1..4),
        zone in select(vec![NEW_YORK, "Europe/London", "Australia/Lord_Howe", "America/Santiago", "Antarctica/Troll"]),
        change in 0..2usize,
        lead in -7200..90_000i64,
        length in 0..200_000i64,
    ) {
        let schedule = from_form(rules.into(), zone);
        let change = schedule.zone.time_zone().following(at("2027-01-01T00:00Z")).nth(change).unwrap().timestamp();
        let after = change - SignedDuration::from_secs(lead);
        let until = after + SignedDuration::from_secs(length);
        let timeline = schedule.timeline(at(NOW)).unwrap();
        let (mut stepped, mut previous) = (None::<Slots>, after);
        while let Some(slot) = timeline.next_after(previous).filter(|slot| *slot <= until) {
            prop_assert!(slot > previous);
            let slots = stepped.get_or_insert(Slots { first: slot, last: slot, count: 0 });
            (slots.last, slots.count, previous) = (slot, slots.count + 1, slot);
        }
        prop_assert_eq!(timeline.slots_between(after, until), stepped);
    }
}
