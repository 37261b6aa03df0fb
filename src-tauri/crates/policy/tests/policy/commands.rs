//! What the shipped rules cover, and what they leave to the level.

use crate::*;

#[test]
fn reads_run_at_every_level() {
    World::new().expect(&[], [READING; 3], include_str!("tables/reads.txt"));
}

#[test]
fn flags_that_write_run_or_reveal_are_not_reads() {
    World::new().expect(&[], UNDECIDED, include_str!("tables/flags.txt"));
}

#[test]
fn shell_syntax_hides_no_command_behind_a_read() {
    World::new().expect(&[], UNDECIDED, include_str!("tables/syntax.txt"));
}

#[test]
fn a_request_without_a_command_is_not_a_read() {
    let world = World::new();
    for action in [action(Kind::Execute, &[]), run(""), run("ls\rrm"), run("ls\0")] {
        assert_eq!(world.rulings(&action, &[]), UNDECIDED, "{action:?}");
    }
}
