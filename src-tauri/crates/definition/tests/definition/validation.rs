//! Definitions as the form sends them.

use std::num::NonZeroU32;

use rota_definition::{Definition, Environment, Permissions, Task};

use crate::{now, schedule};

fn prompt() -> Definition {
    Definition::new("Nightly", Task::Prompt("Go".into()))
}

fn script() -> Definition {
    Definition::new("Nightly", Task::Script("make".into()))
}

fn local() -> Definition {
    Definition { environment: Environment::Local, ..script() }
}

fn fault(definition: Definition) -> Option<&'static str> {
    definition.validate().err().map(|problem| problem.field.unwrap())
}

#[test]
fn names_and_tasks_are_filled_plain_and_bounded() {
    for name in [" ", "a\nb", "a\u{1b}[0m", &"é".repeat(201)] {
        assert_eq!(fault(Definition { name: name.into(), ..prompt() }), Some("name"));
    }
    assert_eq!(fault(Definition { name: "é".repeat(200), ..prompt() }), None);
    for text in ["\n", "a\0", &"x".repeat(100_001)] {
        assert_eq!(fault(Definition::new("a", Task::Script(text.into()))), Some("task"));
    }
}

#[test]
fn paths_stay_inside_the_project() {
    for path in ["/etc", "..", "a/../..", "a\\..\\..", "C:\\x", "\\\\host\\x", "~/x", ".git", "a/.GIT/config"]
    {
        assert_eq!(fault(Definition { workdir: Some(path.into()), ..script() }), Some("workdir"), "{path}");
        assert_eq!(fault(Definition { copy: Some(vec![path.into()]), ..script() }), Some("copy"), "{path}");
    }
    for path in [".", "./a b/é/", "a..b", ".github", "**/.env*"] {
        assert_eq!(fault(Definition { copy: Some(vec![path.into()]), ..script() }), None, "{path}");
    }
}

#[test]
fn git_reads_the_base_only_as_a_name() {
    for base in ["--upload-pack=x", "+main", "main:other", "a..b", "a b", "a*", "@{-1}"] {
        assert_eq!(fault(Definition { base: Some(base.into()), ..script() }), Some("base"), "{base}");
    }
    assert_eq!(fault(Definition { base: Some("origin/été-1.0".into()), ..script() }), None);
}

#[test]
fn variables_are_valid_and_not_rotas_own() {
    for (name, value) in [("", "x"), ("1A", "x"), ("A=B", "x"), ("rota_home", "x"), ("A", "\0")] {
        assert_eq!(fault(Definition { env: [(name.into(), value.into())].into(), ..script() }), Some("env"));
    }
    assert_eq!(fault(Definition { env: [("ROTATE_2".into(), String::new())].into(), ..script() }), None);
}

#[test]
fn the_timeout_is_positive_and_at_most_thirty_days() {
    for timeout_minutes in [0.0, -1.0, f64::NAN, f64::INFINITY, 43_201.0] {
        assert_eq!(fault(Definition { timeout_minutes, ..script() }), Some("timeout_minutes"));
    }
    assert_eq!(fault(Definition { timeout_minutes: 43_200.0, ..script() }), None);
}

#[test]
fn a_setting_with_no_effect_is_refused() {
    let text = || Some("x".to_owned());
    assert_eq!(fault(Definition { agent: text(), ..script() }), Some("agent"));
    assert_eq!(fault(Definition { model: text(), ..script() }), Some("model"));
    assert_eq!(
        fault(Definition { model_options: [("a".into(), "b".into())].into(), ..script() }),
        Some("model_options")
    );
    assert_eq!(fault(Definition { base: text(), ..local() }), Some("base"));
    assert_eq!(fault(Definition { setup: text(), ..local() }), None);
    assert_eq!(fault(Definition { copy: Some(vec!["x".into()]), ..local() }), Some("copy"));
    assert_eq!(fault(Definition { permissions: Permissions::Full, workdir: text(), ..local() }), None);
}

#[test]
fn a_prompt_repeats_within_a_minute_only_with_few_runs() {
    let allowed = |base: Definition, seconds: u32, runs: u32| {
        let schedule = Some(schedule(&format!("FREQ=SECONDLY;INTERVAL={seconds}")));
        Definition { schedule, max_runs: NonZeroU32::new(runs), ..base }.validate_rate(now()).is_ok()
    };
    assert!(allowed(script(), 1, 0));
    assert!(allowed(prompt(), 60, 0));
    assert!(allowed(prompt(), 1, 10));
    assert!(!allowed(prompt(), 59, 0));
    assert!(!allowed(prompt(), 1, 11));
}

#[test]
fn tidying_removes_stray_blanks_and_keeps_indentation() {
    let typed = Definition {
        model: Some(" ".into()),
        setup: Some("\r\n".into()),
        copy: Some(vec![" .env ".into(), String::new()]),
        ..Definition::new(" Nightly ", Task::Script("\r\n  a\r\nb\r\n".into()))
    };
    let clean = Definition::new("Nightly", Task::Script("  a\nb".into()));
    assert_eq!(typed.tidy(), Definition { copy: Some(vec![".env".into()]), ..clean });
}

#[test]
fn a_pasted_name_equals_the_typed_one() {
    assert_eq!(Definition { name: "Cafe\u{301}\u{a0}menu".into(), ..script() }.tidy().name, "Café menu");
}
