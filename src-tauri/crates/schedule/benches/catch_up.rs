//! Times building a timeline and counting the slots missed during a long sleep.

use std::time::Instant;

use jiff::{SignedDuration, Timestamp};
use rota_schedule::read_schedule;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let saved: Timestamp = "2027-03-01T00:00:00Z".parse()?;
    for (text, schedules, days) in
        [("every 1s", 1, 365), ("* * * * *", 1, 365), ("every 1h", 10_000, 30), ("0 * * * *", 10_000, 30)]
    {
        let schedule = read_schedule(text, &"America/New_York".parse()?, saved)?;
        let woke = saved + SignedDuration::from_hours(24 * days);
        let (started, mut slots) = (Instant::now(), 0);
        for _ in 0..schedules {
            slots += schedule.timeline(saved)?.slots_between(saved, woke).map_or(0, |slots| slots.count);
        }
        println!("{schedules} × {text} over {days} days: {slots} slots in {:.1?}", started.elapsed());
    }
    Ok(())
}
