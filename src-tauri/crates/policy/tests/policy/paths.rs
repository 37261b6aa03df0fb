//! Edits, links, private folders and path rules.

use Ground::Rule;
use Ruling::{Allow, Deny};

use crate::*;

const BY_RULE: [Ruling; 3] = [REFUSED, Allow(Rule(0)), Allow(Rule(0))];

#[test]
fn an_edit_is_judged_by_where_it_lands() {
    let world = World::new();
    let cases = [
        ("src/a.rs", [REFUSED, ASKED, OWN]),
        ("new/deep/../file", [REFUSED, ASKED, OWN]),
        ("~/.rota/memory/new.md", [OWN; 3]),
        ("~/outside/a", UNDECIDED),
        ("out/new/file", UNDECIDED),
        ("dangling", UNDECIDED),
        (".git", UNDECIDED),
        ("meta", UNDECIDED),
        ("vendor/.GIT/hooks/pre-commit", UNDECIDED),
        ("../two/a", FOR_A_PERSON),
        ("../one-more/a", FOR_A_PERSON),
        ("key.txt", FOR_A_PERSON),
        ("loop", FOR_A_PERSON),
        ("out/../a", FOR_A_PERSON),
    ];
    for (path, expected) in cases {
        assert_eq!(world.rulings(&action(Kind::Edit, &[path]), &[]), expected, "{path}");
        world.expect(&[], expected, &format!("echo a > {path}"));
    }
    assert_eq!(world.rulings(&action(Kind::Edit, &["src/a.rs", "out/a"]), &[]), UNDECIDED);
    assert_eq!(world.rulings(&action(Kind::Edit, &[]), &["allow tool edit"]), UNDECIDED);
    world.expect(&[], UNDECIDED, "cd out && echo a > b");
}

#[test]
fn a_folder_that_is_no_worktree_is_not_the_runs_own() {
    let mut world = World::new();
    world.place.is_worktree = false;
    assert_eq!(world.rulings(&action(Kind::Edit, &["src/a.rs"]), &[]), UNDECIDED);
}

#[test]
fn allow_rules_permit_edits_except_under_read_only() {
    let mut world = World::new();
    world.place.is_worktree = false;
    let cases = [
        ("allow tool edit", "src/a.rs", BY_RULE),
        ("allow path src", "src/new/a.rs", BY_RULE),
        ("allow path **/*.md", "README.md", BY_RULE),
        ("allow path ~/outside", "dangling", BY_RULE),
        ("allow path .git", ".git/config", BY_RULE),
        ("allow path *.rs", "src/a.rs", UNDECIDED),
        ("allow path src", "src2/a.rs", UNDECIDED),
        ("allow path out", "out/a", UNDECIDED),
        ("allow path .", ".git/config", UNDECIDED),
        ("allow tool edit", ".git/config", UNDECIDED),
    ];
    for (rule, path, expected) in cases {
        assert_eq!(world.rulings(&action(Kind::Edit, &[path]), &[rule]), expected, "{rule}: {path}");
        world.expect(&[rule], expected, &format!("echo a > {path}"));
    }
}

#[test]
fn private_folders_need_a_person_or_a_rule_that_names_them() {
    let world = World::new();
    let wide = ["allow tool read", "allow tool execute", "allow command cat", "allow path ~"];
    let commands = r#"cat ~/.ssh/id
        cat ~/.SSH/id
        cat "$HOME"/.rota/token
        cat ../../token
        cat key.txt
        cat *.txt
        cat ~/.s*/i?
        cat < key.txt
        cd ~ && cat .ssh/id
        cd ../two && git log
        git -C ~ -C .ssh status
        for f in README.md key.txt; do cat $f; done
        grep -r secret ~
        grep -fkey.txt README.md
        grep --file=key.txt README.md
        cat /proc/self/environ
        cp key.txt x
        f() { cat ~/.ssh/id; }; f"#;
    world.expect(&[], FOR_A_PERSON, commands);
    world.expect(&wide, FOR_A_PERSON, commands);
    for path in ["key.txt", "~/.rota/token", "~"] {
        assert_eq!(world.rulings(&action(Kind::Read, &[path]), &wide), FOR_A_PERSON, "{path}");
    }
    assert_eq!(world.rulings(&action(Kind::Read, &["README.md", "out/a"]), &[]), [READING; 3]);
    world.expect(&["allow path ~/.ssh/id"], [READING; 3], "cat key.txt");
    world.expect(&["allow path ~/.ssh/id"], FOR_A_PERSON, "cat ~/.ssh/other\n grep -r a ~/.ssh");
}

#[test]
fn a_workspace_does_not_exempt_the_private_folders_inside_it() {
    let mut world = World::new();
    world.place.root = world.place.home.clone().unwrap();
    world.place.folder = world.place.root.clone();
    world.expect(&[], FOR_A_PERSON, "cat .ssh/id\n rg secret");
    world.expect(&[], [READING; 3], "ls | grep a");
}

#[test]
fn a_denied_path_is_caught_by_any_name() {
    let world = World::new();
    let commands = "cat .env
        cat settings
        cat .e*
        cd src && cat ../.env
        cd src; (cd ..; wc < .ENV)
        echo a >> .env
        git show HEAD:.env
        git -C src diff ../.env
        node --env-file=.env a.js";
    for rule in ["deny path .env", "deny path **/.en?"] {
        world.expect(&[rule], [Deny(Rule(0)); 3], commands);
        world.expect(&[rule], [READING; 3], "cat README.md");
        assert_eq!(world.rulings(&action(Kind::Read, &["settings"]), &[rule]), [Deny(Rule(0)); 3]);
    }
    world.expect(&["deny path out"], [Deny(Rule(0)); 3], "cat ~/outside/a");
}
