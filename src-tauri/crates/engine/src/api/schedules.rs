//! The `schedule.*` calls.

use std::sync::Arc;

use rota_api::{ApiError, ListZones, PreviewSchedule, ReadSchedule, SchedulePreview, ScheduleReading, Zones};
use rota_schedule::Zone;

use super::within;
use crate::clock;
use crate::engine::Core;
use crate::error::Result;
use crate::store::automations;

const PREVIEWED: u32 = 5;

pub async fn preview(core: &Arc<Core>, request: PreviewSchedule) -> Result<SchedulePreview> {
    let (schedule, now) = (request.schedule, clock::now());
    schedule.validate(now)?;
    let edited =
        request.automation.map(|name| core.store.read(|db| automations::find(db, &name))).transpose()?;
    let anchor = edited.as_ref().map_or(now, |edited| edited.anchor_for(Some(&schedule), now));
    let after = edited.map_or(now, |edited| edited.accounted_until.max(now));
    let next = schedule.timeline(anchor)?.upcoming(after, PREVIEWED as usize);
    Ok(SchedulePreview { description: schedule.describe(), next })
}

pub async fn read(_: &Arc<Core>, request: ReadSchedule) -> Result<ScheduleReading> {
    Ok(read_schedule(request)?)
}

/// Answers `schedule.read`, which needs no engine.
pub fn read_schedule(request: ReadSchedule) -> Result<ScheduleReading, ApiError> {
    let count = within("number of times", request.count, PREVIEWED, 1_000)?;
    let now = request.after.unwrap_or_else(clock::now);
    let zone = request.timezone.unwrap_or_else(Zone::system);
    let reading = rota_schedule::read_request(&request.text, &zone, now)?;
    let count = count.min(reading.max_runs.unwrap_or(u32::MAX)) as usize;
    let timeline = reading.schedule.as_ref().map(|schedule| schedule.timeline(now)).transpose()?;
    Ok(ScheduleReading {
        kind: reading.kind,
        description: reading.schedule.as_ref().map(|schedule| schedule.describe()),
        timezone: reading.schedule.as_ref().map_or(zone, |schedule| schedule.zone.clone()),
        next: timeline.map(|timeline| timeline.upcoming(now, count)).unwrap_or_default(),
        task: reading.task,
        max_runs: reading.max_runs,
        stop_when: reading.stop_when,
        question: reading.question,
        schedule: reading.schedule,
    })
}

pub async fn zones(_: &Arc<Core>, _: ListZones) -> Result<Zones> {
    Ok(Zones { system: Zone::system(), names: Zone::names() })
}
