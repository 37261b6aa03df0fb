use super::*;

fn verdict(
    ending: Ending,
    summary: Option<&str>,
    refused: &[&str],
    edited: bool,
) -> (RunStatus, Option<Code>) {
    let refusals = refused.iter().map(|title| refusal(title)).collect();
    let outcome =
        Outcome::of(&Report { summary: summary.map(Into::into), refusals, ..ending.into() }, edited);
    (outcome.status, outcome.reason.map(|reason| reason.code))
}

fn refusal(title: &str) -> Refusal {
    let (kind, ground) = (rota_api::ToolKind::Other, crate::permission::turn_ended());
    Refusal {
        title: title.into(),
        kind,
        mcp_tool: None,
        command: None,
        paths: Vec::new(),
        ground,
        can_be_allowed: true,
    }
}

#[test]
fn verify_decides_whatever_was_said_or_refused() {
    let status = |passed, refused: &[&str], edited| {
        let verification =
            rota_api::Verification { passed, ending: String::new(), output: String::new(), commit: None };
        let refusals = refused.iter().map(|title| refusal(title)).collect();
        let report = Report { verifications: vec![verification], refusals, ..stopped(Stop::Finished).into() };
        Outcome::of(&report, edited).reason.map(|reason| reason.code)
    };
    assert_eq!(status(true, &["rm x"], true), None);
    assert_eq!(status(false, &[], true), Some(Code::Verify));
    assert_eq!(status(false, &["rm x"], true), Some(Code::Verify));
    assert_eq!(status(true, &[], false), Some(Code::Empty));
    assert_eq!(status(true, &["rm x"], false), Some(Code::Refused));
}

fn stopped(stop: Stop) -> Ending {
    Ending::Agent(Ok(stop))
}

fn error(kind: AgentErrorKind) -> Ending {
    Ending::Agent(Err(AgentError { kind, message: "no".into(), hint: None }))
}

#[test]
fn words_or_edits_make_a_success_and_neither_makes_a_failure() {
    assert_eq!(verdict(stopped(Stop::Finished), Some("Done"), &[], false), (Succeeded, None));
    assert_eq!(verdict(stopped(Stop::Finished), None, &[], true), (Succeeded, None));
    assert_eq!(verdict(stopped(Stop::Finished), None, &[], false), (Failed, Some(Code::Empty)));
}

#[test]
fn a_refusal_blocks_however_the_agent_ends_its_turn() {
    for stop in [Stop::Finished, Stop::Cancelled] {
        assert_eq!(
            verdict(stopped(stop), Some("All done!"), &["rm x"], true),
            (Blocked, Some(Code::Refused))
        );
    }
}

#[test]
fn a_report_decides_unless_a_refusal_came_after_it() {
    let at = tokio::time::Instant::now();
    let second = std::time::Duration::from_secs(1);
    let status = |status, last_refusal: Option<_>| {
        let statement = Some(crate::turn::Statement { status, title: "T".into(), summary: None, at });
        let refusals = last_refusal.iter().map(|_| refusal("rm x")).collect();
        Outcome::of(&Report { statement, refusals, last_refusal, ..stopped(Stop::Finished).into() }, false)
            .status
    };
    assert_eq!(status(Reported::NotYet, None), Succeeded);
    assert_eq!(status(Reported::Failed, None), Failed);
    assert_eq!(status(Reported::Blocked, None), Blocked);
    assert_eq!(status(Reported::Done, Some(at - second)), Succeeded);
    assert_eq!(status(Reported::Done, Some(at + second)), Blocked);
    assert_eq!(status(Reported::NotYet, Some(at - second)), Blocked);
}

#[test]
fn an_unfinished_turn_is_no_success() {
    for stop in [Stop::Cancelled, Stop::Refusal, Stop::Limit] {
        assert_eq!(verdict(stopped(stop), Some("Working"), &[], true), (Failed, Some(Code::Agent)));
    }
}

#[test]
fn errors_come_before_refusals_and_a_usage_limit_is_no_failure() {
    assert_eq!(verdict(error(AgentErrorKind::Auth), Some("Hi"), &["ls"], true), (Failed, Some(Code::Auth)));
    assert_eq!(verdict(error(AgentErrorKind::Quota), None, &[], false), (Blocked, Some(Code::Quota)));
}
