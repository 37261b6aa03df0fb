//! The narrow allow rules that "Always for this automation" offers.

use glob::Pattern;

use crate::{
    Action, Effect, Kind, Level, PermissionRule, Place, Ruling, Subject, decide,
    demand::Demand,
    paths::{Target, has_git_part},
    shell::{Call, launchers},
};

/// Commands whose first words say what they do, and how many words that takes. The first match counts.
/// Any other command is offered whole, as are those with no count.
const NAMED_BY_SUBCOMMAND: [(&str, Option<usize>); 5] = [
    ("gh api,glab api,npm exec,pnpm exec,pnpm dlx,yarn exec,yarn dlx,go run,git config", None),
    ("git log,git diff,git show,git grep,git rebase,git submodule,git bisect,kubectl get", None),
    ("gh,glab,aws,npm run,pnpm run,yarn run,git remote,git worktree", Some(3)),
    ("git,cargo,go,npm,pnpm,yarn,make,just", Some(2)),
    ("pytest,tsc,eslint,prettier", Some(1)),
];
const INTERPRETERS: [&str; 7] = ["python", "node", "ruby", "perl", "php", "deno", "bun"];

/// Rules with which [`decide`] allows this action. Empty if it needs none, or if none safely can.
pub fn suggest(action: &Action, place: &Place) -> Vec<PermissionRule> {
    let allowed =
        |rules: &[PermissionRule]| matches!(decide(action, Level::Ask, rules, place), Ruling::Allow(_));
    if allowed(&[]) {
        return Vec::new();
    }
    candidates(action, &place.resolved()).filter(|rules| allowed(rules)).unwrap_or_default()
}

fn candidates(action: &Action, place: &Place) -> Option<Vec<PermissionRule>> {
    let demand = Demand::of(action, place).ok()?;
    let mut patterns = Vec::new();
    match action.kind {
        Kind::Fetch => patterns.push((Subject::Tool, "fetch".to_owned())),
        Kind::Mcp => patterns.push((Subject::Tool, Pattern::escape(action.mcp_tool.as_ref()?))),
        _ => {}
    }
    for call in &demand.unshipped {
        patterns.push((Subject::Command, command_pattern(call)?));
    }
    for target in demand.written() {
        patterns.push((Subject::Path, path_pattern(target, place)?));
    }
    let mut rules = Vec::new();
    for (subject, pattern) in patterns {
        let rule = PermissionRule { effect: Effect::Allow, subject, pattern }.checked().ok()?;
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }
    Some(rules)
}

fn command_pattern(call: &Call) -> Option<String> {
    let words: Vec<_> =
        call.words.iter().map_while(|word| word.is_literal().then_some(&*word.text)).collect();
    let starts = |command: &str| words.starts_with(&command.split(' ').collect::<Vec<_>>());
    let named = NAMED_BY_SUBCOMMAND.iter().find(|(commands, _)| commands.split(',').any(starts));
    let subcommand = named.and_then(|(_, count)| words.get(..(*count)?));
    let prefix = match subcommand {
        Some(prefix) if !prefix.iter().any(|word| word.starts_with('-')) => prefix,
        _ if words.len() == call.words.len() && !leaves_the_program_open(call) => &words,
        _ => return None,
    };
    Some(prefix.iter().map(|word| quoted(word)).collect::<Option<Vec<_>>>()?.join(" "))
}

/// `git`, `sudo sh` and `python3 -` as prefixes would allow anything at all.
fn leaves_the_program_open(call: &Call) -> bool {
    let last = call.words.iter().rfind(|word| !word.may_be_flag());
    last.is_none_or(|word| {
        let name = word.base_name().trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let has_subcommands = |(commands, count): &(&str, Option<usize>)| {
            *count > Some(1) && commands.split(',').any(|command| command == name)
        };
        launchers::is_launcher(word)
            || INTERPRETERS.contains(&name)
            || NAMED_BY_SUBCOMMAND.iter().any(has_subcommands)
    })
}

fn quoted(word: &str) -> Option<String> {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,@+%".contains(c));
    if is_plain { Some(word.into()) } else { shlex::try_quote(word).ok().map(Into::into) }
}

/// Relative where it can be, because the next run has another worktree.
fn path_pattern(target: &Target, place: &Place) -> Option<String> {
    let real = target.real.as_ref()?;
    if has_git_part(real) || real.is_dir() || place.private_at(real, true).next().is_some() {
        return None;
    }
    let pattern = Pattern::escape(real.strip_prefix(&place.root).unwrap_or(real).to_str()?);
    Some(if pattern.starts_with(['~', '$']) { format!("./{pattern}") } else { pattern })
}
