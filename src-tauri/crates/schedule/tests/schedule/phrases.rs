//! Whole requests, against the labelled cases in `tests/cases`.

use rota_schedule::{Reading, ReadingKind, read_request};
use serde::Deserialize;

use crate::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    text: String,
    tz: Option<String>,
    after: Option<Timestamp>,
    kind: ReadingKind,
    #[serde(default)]
    next: Vec<Timestamp>,
    #[serde(default)]
    may_ask: bool,
    max_runs: Option<u32>,
    #[serde(default)]
    has_stop_when: bool,
    task_has: Option<String>,
    /// The last slot, where the schedule has an end.
    last: Option<Timestamp>,
}

impl Case {
    /// What is amiss in the reading, if anything.
    fn fault(&self) -> Option<String> {
        let now = self.after.unwrap_or(at(NOW));
        let zone = self.tz.as_deref().unwrap_or(NEW_YORK).parse().unwrap();
        let reading = match read_request(&self.text, &zone, now) {
            Ok(reading) => reading,
            Err(error) => return Some(format!("missed: {:?}: {error}", self.text)),
        };
        let Reading { kind, task, max_runs, stop_when, question, .. } = &reading;
        let Some(schedule) = &reading.schedule else {
            let right = *kind == self.kind || (self.may_ask && *kind == ReadingKind::Question);
            return (!right).then(|| format!("missed: {:?}: {kind:?} {question:?}", self.text));
        };
        let timeline = schedule.timeline(now).unwrap();
        let last = || timeline.upcoming(now, 1000).pop();
        let right = self.kind == *kind
            && timeline.upcoming(now, 2) == self.next
            && *max_runs == self.max_runs
            && stop_when.is_some() == self.has_stop_when
            && self.last.is_none_or(|expected| last() == Some(expected))
            && self
                .task_has
                .as_ref()
                .is_none_or(|words| task.as_ref().is_some_and(|task| task.contains(words)));
        let read = format!("{} ({}) {max_runs:?} {stop_when:?} {task:?}", schedule.describe(), schedule.zone);
        (!right).then(|| format!("WRONG: {:?}: {read}", self.text))
    }
}

#[test]
fn every_labelled_request_is_read_as_labelled() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/phrases");
    let (mut count, mut faults) = (0, Vec::new());
    for file in std::fs::read_dir(folder).unwrap() {
        for line in std::fs::read_to_string(file.unwrap().path()).unwrap().lines() {
            count += 1;
            faults.extend(serde_json::from_str::<Case>(line).unwrap().fault());
        }
    }
    assert!(count > 0 && faults.is_empty(), "{} of {count}:\n{}", faults.len(), faults.join("\n"));
}
