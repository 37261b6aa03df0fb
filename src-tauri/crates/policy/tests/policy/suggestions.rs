//! What "Always for this automation" offers.

use crate::*;

#[test]
fn suggestions_are_narrow() {
    let world = World::new();
    let cases: [(Action, &[&str]); 12] = [
        (run("git push origin main"), &["allow command git push"]),
        (run("/bin/bash -lc 'npm run lint -- a | tail; npm run lint'"), &["allow command npm run lint"]),
        (run("gh pr comment 1 --body \"$(date)\""), &["allow command gh pr comment"]),
        (run("cargo test > log"), &["allow command cargo test", "allow path log"]),
        (run("rm -r 'a b'"), &["allow command rm -r 'a b'"]),
        (run("git -C src push"), &["allow command git -C src push"]),
        (run("gh api -X POST repos/a/b/forks"), &["allow command gh api -X POST repos/a/b/forks"]),
        (run("CI=1 python3 a.py"), &["allow command CI=1 python3 a.py"]),
        (action(Kind::Edit, &["src/[id].ts"]), &["allow path src/[[]id[]].ts"]),
        (action(Kind::Edit, &["./~"]), &["allow path ./~"]),
        (action(Kind::Fetch, &[]), &["allow tool fetch"]),
        (mcp("slack/post"), &["allow tool slack/post"]),
    ];
    for (action, expected) in cases {
        let expected: Vec<_> = expected.iter().map(|text| rule(text)).collect();
        assert_eq!(suggest(&action, &world.place), expected, "{action:?}");
    }
}

#[test]
fn nothing_is_suggested_where_no_rule_is_safe_or_needed() {
    let world = World::new();
    let commands =
        ["ls", "git", "echo a | sh", "echo a | python3 -", "rm $(ls)", "cat key.txt", "make &", "make '"];
    let others = [action(Kind::Edit, &[]), action(Kind::Edit, &[".git"]), action(Kind::Other, &[])];
    for action in commands.map(run).iter().chain(&others) {
        assert_eq!(suggest(action, &world.place), [], "{action:?}");
    }
}
