use rota_definition::{Definition, Task};

fn read(keys: &str) -> Result<Definition, rota_definition::Problem> {
    rota_definition::read_text(
        &format!("run: work\n{keys}"),
        "job.yaml",
        &"UTC".parse().unwrap(),
        crate::now(),
    )
}

#[test]
fn names_are_read_as_a_set() {
    let definition = read("secrets: [B, A, B]\nconnections: GitHub").unwrap();
    assert_eq!(definition.secrets, ["A", "B"]);
    assert_eq!(definition.connections, ["github"]);
}

#[test]
fn names_that_cannot_work_are_refused() {
    for (keys, cause) in [
        ("secrets: [my-key]", "not a valid name"),
        ("secrets: [ROTA_KEY]", "reserved"),
        ("secrets: [PATH]", "Every program needs"),
        ("secrets: [KEY]\nenv: {KEY: x}", "both a secret and a variable"),
        ("connections: ['12']", "not a valid name"),
    ] {
        let problem = read(keys).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
        assert_eq!(problem.position.unwrap().line, 2);
    }
}

#[test]
fn a_mention_is_a_word_of_prose_that_starts_with_a_hash() {
    let mentions = |text: &str| Task::Prompt(text.into()).mentions();
    assert_eq!(mentions("#aws: see (#GitHub), then #error-log."), ["aws", "github", "error-log"]);
    for text in ["fix #123", "# github", "##github", "a.md#github", "#aws/x", "`x #aws`", "```\n#aws\n```"] {
        assert!(mentions(text).is_empty(), "{text}");
    }
    assert!(Task::Script("#github".into()).mentions().is_empty());
}
