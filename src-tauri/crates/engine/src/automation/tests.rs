//! Pause, Resume, edits and the reasons to stop.

use rota_api::RunStatus::{Blocked, Cancelled, Failed, Queued, Running, Skipped, Succeeded};
use rota_api::{ErrorCode, StopCode};

use super::lifecycle;
use crate::simulation::{Simulation, at};
use crate::store::runs;

const HOURLY: &str = "0 * * * *";

fn hourly(keys: &str) -> Simulation {
    Simulation::new("2026-06-01T00:30:00Z", HOURLY, keys)
}

fn stop_code(world: &Simulation) -> Option<StopCode> {
    world.automation().stop_reason.map(|reason| reason.code)
}

#[test]
fn three_failures_in_a_row_stop_it_and_only_a_success_resets_the_count() {
    let mut world = hourly("");
    for status in [Failed, Failed, Succeeded, Failed, Blocked, Failed, Cancelled] {
        world.next_run(status);
        assert_eq!(stop_code(&world), None);
    }
    world.next_run(Failed);
    assert_eq!(world.automation().stop_reason.unwrap().message, "Stopped after 3 consecutive failed runs");
    assert_eq!(world.automation().next_run_at, None);
}

#[test]
fn settling_a_run_twice_counts_once() {
    let mut world = hourly("");
    world.next_run(Failed);
    let id = world.runs()[0].id.clone();
    world.end(&id, Failed);
    world.end(&id, Succeeded);
    assert_eq!((world.automation().failure_streak, world.history()), (1, vec![(Failed, 1)]));
}

#[test]
fn a_new_policy_restarts_nothing_and_resume_resets_the_count() {
    let mut world = hourly("stop-after-failures: 1");
    world.next_run(Failed);
    world.edit(HOURLY, "stop-after-failures: never");
    assert_eq!(stop_code(&world), Some(StopCode::Failures));
    assert_eq!(world.resume().unwrap().failure_streak, 0);
    (0..6).for_each(|_| world.next_run(Failed));
    assert_eq!(stop_code(&world), None);
}

#[test]
fn max_runs_counts_scheduled_runs_that_started_and_resume_grants_as_many_again() {
    let mut world = hourly("max-runs: 2\nmissed: skip");
    world.wake_after(50);
    world.run_now().unwrap();
    world.end(&world.start().unwrap(), Succeeded);
    world.next_run(Failed);
    assert_eq!(stop_code(&world), None);
    world.next_run(Succeeded);
    assert_eq!(stop_code(&world), Some(StopCode::MaxRuns));
    world.resume().unwrap();
    world.next_run(Succeeded);
    world.next_run(Succeeded);
    assert_eq!(stop_code(&world), Some(StopCode::MaxRuns));
}

#[test]
fn no_slot_queues_behind_the_last_allowed_run() {
    let mut world = hourly("max-runs: 1");
    world.wake_after(30);
    world.start();
    world.wake_after(180);
    assert_eq!(world.history(), [(Running, 1)]);
}

#[test]
fn the_first_boundary_gives_the_reason() {
    let mut world = hourly("max-runs: 1\nstop-after-failures: 1");
    world.next_run(Failed);
    world.pause();
    assert_eq!(stop_code(&world), Some(StopCode::Failures));
}

#[test]
fn pause_skips_the_queued_run_and_resume_schedules_from_now() {
    let mut world = hourly("");
    world.wake_after(30);
    let running = world.start().unwrap();
    world.wake_after(60);
    world.pause();
    assert_eq!(world.history(), [(Running, 1), (Skipped, 1)]);
    world.end(&running, Succeeded);
    world.wake_at(at("2026-06-01T09:10:00Z"));
    assert_eq!(world.resume().unwrap().next_run_at, Some(at("2026-06-01T10:00:00Z")));
    assert_eq!(world.history(), [(Succeeded, 1), (Skipped, 1)]);
}

#[test]
fn slots_that_nobody_noticed_before_a_pause_are_recorded() {
    let mut world = hourly("");
    world.now = at("2026-06-01T04:10:00Z");
    world.pause();
    assert_eq!(world.history(), [(Skipped, 4)]);
}

#[test]
fn run_now_works_while_paused_and_is_refused_during_a_run() {
    let world = hourly("");
    world.pause();
    world.run_now().unwrap();
    let run = world.start().unwrap();
    assert_eq!(world.run_now().unwrap_err().0.code, ErrorCode::Conflict);
    world.end(&run, Succeeded);
    assert_eq!(stop_code(&world), Some(StopCode::User));
}

#[test]
fn an_edit_leaves_a_started_run_as_it_was_and_an_interval_in_phase() {
    let mut world = Simulation::new("2026-06-01T00:10:00Z", "every 1h", "");
    world.wake_after(60);
    let run = world.start().unwrap();
    world.wake_after(25);
    world.edit("every 1h", "timeout-minutes: 5");
    assert_eq!(world.store.read(|db| runs::get(db, &run)).unwrap().definition.timeout_minutes, 60.0);
    assert_eq!(world.automation().next_run_at, Some(at("2026-06-01T02:10:00Z")));
}

#[test]
fn a_schedule_that_has_ended_stops_after_its_last_run_and_needs_a_new_date() {
    let mut world = Simulation::new("2026-06-01T00:00:00Z", "0 9 * * *", "ends: 2026-06-02");
    world.next_run(Succeeded);
    world.wake_at(at("2026-06-05T00:00:00Z"));
    assert_eq!((stop_code(&world), world.history()[1]), (None, (Queued, 1)));
    world.end(&world.start().unwrap(), Succeeded);
    assert_eq!(stop_code(&world), Some(StopCode::Ended));
    assert_eq!(world.resume().unwrap_err().0.code, ErrorCode::Conflict);
    world.edit("0 9 * * *", "ends: 2026-06-09");
    assert_eq!(world.resume().unwrap().next_run_at, Some(at("2026-06-05T09:00:00Z")));
}

#[test]
fn run_now_can_take_the_place_of_the_only_slot() {
    let mut world = Simulation::new("2026-06-01T00:00:00Z", "0 9 * * *", "ends: 2026-06-01");
    world.change(|tx, mut job, now| lifecycle::replace_only_slot(tx, &mut job, now)).unwrap();
    world.run_now().unwrap();
    world.edit("0 9 * * *", "ends: 2026-06-01\ntimeout-minutes: 5");
    world.end(&world.start().unwrap(), Succeeded);
    world.wake_at(at("2026-06-02T00:00:00Z"));
    assert_eq!(world.history(), [(Skipped, 1), (Succeeded, 0)]);
    assert_eq!(stop_code(&world), Some(StopCode::Ended));
}
