//! RRULEs.

use crate::*;

#[test]
fn slots_agree_with_the_rrule_crate() {
    let rules = [
        "FREQ=YEARLY",
        "FREQ=YEARLY;BYWEEKNO=2,20,-3;BYDAY=MO,SU;WKST=SU",
        "FREQ=YEARLY;BYYEARDAY=1,100,-1",
        "FREQ=YEARLY;BYDAY=20MO,-1FR",
        "FREQ=YEARLY;BYMONTH=3,11;BYDAY=2SU",
        "FREQ=MONTHLY",
        "FREQ=MONTHLY;BYMONTHDAY=-2,15;COUNT=7",
        "FREQ=MONTHLY;BYDAY=FR;BYMONTHDAY=13",
        "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYHOUR=9,17;BYSETPOS=-1,3",
        "FREQ=WEEKLY",
        "FREQ=WEEKLY;BYDAY=TU,SU;WKST=SU",
        "FREQ=WEEKLY;BYDAY=TU,SU;UNTIL=20270401T101520Z",
        "FREQ=DAILY;BYMONTH=2;BYMINUTE=0,30",
        "FREQ=HOURLY;BYDAY=MO;BYMINUTE=5,10,50;BYSETPOS=-1",
        "FREQ=HOURLY;BYHOUR=10,15,20",
        "FREQ=MINUTELY;BYSECOND=5,30",
        "FREQ=SECONDLY;BYSECOND=0,20,50",
    ];
    for rule in rules {
        for (start, interval) in [("20270131T101520Z", 1), ("20261231T101520Z", 2), ("20280229T101520Z", 7)] {
            if rule.contains("UNTIL") && start > "2028" {
                continue;
            }
            let text = format!("DTSTART:{start}\nRRULE:{rule};INTERVAL={interval}");
            let theirs = text.parse::<rrule::RRuleSet>().unwrap().all(12).dates;
            let theirs: Vec<_> =
                theirs.iter().map(|slot| Timestamp::from_second(slot.timestamp()).unwrap()).collect();
            assert_eq!(
                typed(&text, NEW_YORK).timeline(at(NOW)).unwrap().upcoming(at(NOW), 12),
                theirs,
                "{text}"
            );
        }
    }
}

#[test]
fn without_dtstart_a_rule_starts_when_saved_and_byhour_is_on_the_hour() {
    let noon = typed("rrule:freq=daily;interval=3;byhour=12;", NEW_YORK);
    assert_slots(&noon, "2026-10-14T14:05:37Z", &["2026-10-14T16:00", "2026-10-17T16:00"]);
    let twice = typed("FREQ=DAILY;COUNT=2", NEW_YORK).timeline(at(NOW)).unwrap();
    assert_eq!(twice.upcoming(at(NOW), 5), [at("2026-10-15T14:05Z"), at("2026-10-16T14:05Z")]);
}

#[test]
fn dtstart_names_the_zone_and_may_lie_in_a_gap() {
    let daily = typed("DTSTART;TZID=America/New_York:20270314T023000\r\nRRULE:FREQ=DAILY\r\n", "Asia/Tokyo");
    assert_eq!(daily.zone.to_string(), NEW_YORK);
    assert_slots(&daily, NOW, &["2027-03-14T07:00", "2027-03-15T06:30"]);
}

#[test]
fn an_hourly_rule_neither_doubles_nor_drops_an_hour() {
    let hourly = typed("FREQ=HOURLY;BYMINUTE=0", NEW_YORK);
    assert_slots(&hourly, "2027-03-14T05:30Z", &["2027-03-14T06:00", "2027-03-14T07:00", "2027-03-14T08:00"]);
    assert_slots(&hourly, "2027-11-07T04:30Z", &["2027-11-07T05:00", "2027-11-07T06:00", "2027-11-07T07:00"]);
}

#[test]
fn an_old_start_and_a_huge_count_are_answered() {
    let old = typed("DTSTART:19700101T000000Z RRULE:FREQ=SECONDLY;INTERVAL=60;COUNT=4000000000", "UTC");
    assert_slots(&old, NOW, &["2026-10-14T14:06"]);
}

/// The `rrule` crate loses the phase here. These slots are 1,050 and 3,885 minutes from the start.
#[test]
fn a_filtered_interval_keeps_its_phase() {
    let text = "DTSTART:20280229T101500Z RRULE:FREQ=MINUTELY;INTERVAL=7;BYHOUR=3;BYMINUTE=0,15,45";
    assert_slots(&typed(text, "UTC"), NOW, &["2028-03-01T03:45", "2028-03-03T03:00"]);
}
