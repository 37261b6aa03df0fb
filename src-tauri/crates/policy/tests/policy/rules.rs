//! The user's tool and command rules, and their order.

use Ground::Rule;
use Ruling::{Allow, Ask, Deny};

use crate::*;

#[test]
fn deny_beats_ask_and_ask_beats_allow() {
    let world = World::new();
    let rules = ["allow command git", "ask command git push", "deny command git push --force"];
    world.expect(&rules, [Allow(Rule(0)); 3], "git commit -m push\n git stash push");
    world.expect(&rules, [Ask(Rule(1)); 3], "git push");
    world.expect(&rules, [Deny(Rule(2)); 3], "git push --force\n git push origin main --force");
    world.expect(&["deny command git log"], [Deny(Rule(0)); 3], "git log");
    world.expect(&["ask command rm"], [REFUSED, Ask(Rule(0)), Ask(Rule(0))], "rm x");
}

#[test]
fn an_allow_rule_covers_its_own_command_only() {
    let world = World::new();
    let rules = ["allow command npm test", "allow command git commit", "allow command CI=1 make"];
    let covered = r#"npm test
        cd src && npm 'test' -- --watch=false 2>&1 | tail
        timeout 60 npm test $FILTER
        /bin/bash -lc 'npm test'"#;
    world.expect(&rules, [Allow(Rule(0)); 3], covered);
    world.expect(&rules, [Allow(Rule(1)); 3], r#"git commit -m "$(cat <<'EOF'⏎Fix `a` (it's $5)⏎EOF⏎)""#);
    world.expect(&rules, [Allow(Rule(2)); 3], "CI=1 make all");
    let uncovered = "npm testing
        npm test; rm x
        npm test $(rm x)
        npm test > ~/outside/x
        npm $(echo test)
        NODE_OPTIONS=x npm test
        sudo npm test
        ./npm test";
    world.expect(&rules, UNDECIDED, uncovered);
}

#[test]
fn a_deny_rule_sees_through_wrappers() {
    let world = World::new();
    let rules = ["allow tool execute", "deny command git push", "deny command rm -rf"];
    let pushes = r#"ls && git push
        echo $(git push)
        /opt/x/git push
        \git "pu"sh
        git -C x push
        git -c a=b --no-pager push
        A=b git push
        env -u A B=c git push
        env -S 'git push'
        sudo -u a timeout -s KILL 5 git push
        command git push
        time git push
        echo origin | xargs git push
        find . -exec git push \;
        bash -c 'git push'
        sudo bash -xc "cd x; git push"
        eval 'git push'
        echo 'git push' | sh
        sh <<EOF⏎git push⏎EOF
        a=push; git $a
        f() { git push; }; f
        case a in a) git push;; esac
        git push &
        git push; echo 'unfinished"#;
    world.expect(&rules, [Deny(Rule(1)); 3], pushes);
    world.expect(&rules, [Deny(Rule(2)); 3], "rm -fr x\n rm x -r -f\n rm -vrf x");
    world.expect(&rules, [READING; 3], "echo git push\n git log --grep push\n command -v git");
    world.expect(&rules, [READING; 3], r#"timeout 5 gh pr view "$(echo 1)""#);
    world.expect(&["deny command bash"], [Deny(Rule(0)); 3], "bash -c ls");
}

#[test]
fn a_word_that_may_be_the_denied_one_goes_to_a_person() {
    let rules = ["allow tool execute", "deny command git push"];
    World::new().expect(&rules, [REFUSED, Ask(Rule(1)), Ask(Rule(1))], "git $(echo push)\n $(echo git) push");
}

#[test]
fn tool_rules_match_kinds_and_mcp_globs() {
    let world = World::new();
    let rules = ["allow tool github/*", "deny tool */delete_*", "allow tool fetch", "allow tool execute"];
    assert_eq!(world.rulings(&mcp("github/get_issue"), &rules), [Allow(Rule(0)); 3]);
    assert_eq!(world.rulings(&mcp("github/delete_repo"), &rules), [Deny(Rule(1)); 3]);
    assert_eq!(world.rulings(&mcp("slack/post"), &rules), UNDECIDED);
    assert_eq!(world.rulings(&action(Kind::Mcp, &[]), &rules), [REFUSED, Ask(Rule(1)), Ask(Rule(1))]);
    assert_eq!(world.rulings(&action(Kind::Fetch, &[]), &rules), [Allow(Rule(2)); 3]);
    assert_eq!(world.rulings(&action(Kind::Fetch, &[]), &[]), UNDECIDED);
    assert_eq!(world.rulings(&action(Kind::Other, &[]), &rules), UNDECIDED);
    assert_eq!(world.rulings(&run("make"), &rules), [REFUSED, Allow(Rule(3)), Allow(Rule(3))]);
    world.expect(&["deny tool edit"], [Deny(Rule(0)); 3], "echo a > b");
}

#[test]
fn a_pattern_that_would_mislead_is_refused_and_allows_nothing() {
    let world = World::new();
    let cases = [
        ("allow tool Bash", "names no tool"),
        ("allow tool a/[", "is no glob"),
        ("allow command  ", "is empty"),
        ("allow command make *", "unquoted “*”"),
        ("allow command make && ls", "unquoted “&”"),
        ("allow command make 'a", "unfinished"),
        ("allow path ../a", "“..”"),
        ("allow path $HOME/a", "variable"),
    ];
    for (text, cause) in cases {
        let error = rule(text).checked().unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error}");
        world.expect(&[text], UNDECIDED, "make");
    }
    world.expect(&["deny command make *"], [Ask(Rule(0)); 3], "ls");
    assert_eq!(rule("allow command  git push ").checked().unwrap().to_string(), "allow command “git push”");
}
