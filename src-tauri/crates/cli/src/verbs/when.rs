//! `rota when`: reads a schedule. It needs no data folder.

use jiff::Timestamp;
use rota_api::{ApiError, ReadSchedule, Result, ScheduleReading};
use rota_schedule::Zone;

use crate::report::Report;
use crate::view::table;

#[derive(clap::Args)]
pub struct When {
    /// Cron, an RRULE or a phrase
    #[arg(required = true)]
    text: Vec<String>,
    /// An IANA time zone [default: this computer's]
    #[arg(long, value_name = "ZONE")]
    tz: Option<String>,
    /// An RFC 3339 instant that stands for now
    #[arg(long, value_name = "INSTANT", value_parser = instant)]
    after: Option<Timestamp>,
    /// How many times to show, up to 1,000 [default: 5]
    #[arg(short = 'n', value_name = "N")]
    count: Option<u32>,
}

impl When {
    pub fn execute(self) -> Result<Report> {
        let timezone = self.tz.map(|name| name.parse::<Zone>()).transpose().map_err(ApiError::from)?;
        let request =
            ReadSchedule { text: self.text.join(" "), timezone, after: self.after, count: self.count };
        let reading = rota_engine::read_schedule(request)?;
        Ok(Report::new(&reading, describe(&reading)))
    }
}

fn instant(text: &str) -> Result<Timestamp, &'static str> {
    text.parse().map_err(|_| "write it with its offset, as 2027-03-28T09:00:00Z or 2027-03-28T09:00:00+02:00")
}

fn describe(reading: &ScheduleReading) -> String {
    let Some(description) = &reading.description else {
        let no_schedule = || "Rota reads no schedule in that. Try cron, such as \"0 9 * * 1-5\".".into();
        return reading.question.clone().unwrap_or_else(no_schedule);
    };
    let mut text = format!("{description} ({})\n", reading.timezone);
    for instant in &reading.next {
        let there = instant.in_tz(&reading.timezone.to_string());
        text += &there
            .map_or(format!("  {instant}\n"), |at| at.strftime("  %a %Y-%m-%d %H:%M:%S %Z\n").to_string());
    }
    text + &table::facts([
        ("Task", reading.task.clone()),
        ("Max runs", reading.max_runs.map(|limit| limit.to_string())),
        ("Stop when", reading.stop_when.clone()),
        ("Question", reading.question.clone()),
    ])
}
