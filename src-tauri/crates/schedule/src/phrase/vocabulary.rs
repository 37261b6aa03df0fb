//! The ordinary English that tells an order from a remark, and a task from its schedule.

use super::token::Token;

/// Verbs that open a task.
pub(super) const VERBS: &str = "add address alert analyse analyze apply archive ask assign audit babysit back backup \
    benchmark brief build bump cancel carry check clean clear close collect comment commit compare compile confirm \
    continue copy count crawl create curl delete deploy diff do download draft dump email ensure execute export \
    fetch file find fix flag flush follow format gather generate get give go grab grep help hit identify import \
    inspect investigate keep kick kill label launch let lint list log look make measure merge message monitor nag \
    notify nudge open pick ping please poke poll post prepare print probe prune publish pull purge push query re \
    read rebase rebuild recap recheck record refresh regenerate reindex release remind remove renew reply report \
    rerun reset restart resume retry revert review revisit roll rotate run save say scan scrape search see send \
    ship show shut snapshot sort start summarise summarize sweep sync tag take tell test tidy track triage \
    trigger try turn update upgrade upload vacuum validate verify wake warm warn watch wipe work write";

pub(super) const DETERMINERS: &str = "the a an my our your their its his her this that these those some any";

/// Verbs that make a sentence a statement.
pub(super) const FINITE: &str = "is are was were isn't aren't wasn't weren't has had hasn't does doesn't didn't \
    did will won't would should shouldn't must seems keeps gets got went ran broke fails failed crashes crashed \
    dies died happens happened fires fired starts started stopped takes took goes comes came expires restarts \
    resets ends opens closes works worked finished spikes spiked drops dropped hangs hung";

/// What a timed thing in the project is said to do: "the job that runs every hour".
pub(super) const DOINGS: &str = "runs run running ran fires fire firing fired triggers triggered ticks polls \
    refreshes repeats restarts retries resets rotates executes happens happen happening occurs occur fails \
    failing crashes crashing starts started expires expire expiring ending scheduled due times out";

pub(super) const RELATIVES: &str = "that which who whose where that's what what's whatever anything";
pub(super) const SUBORDINATORS: &str = "if whether when why how because since about unless saying";

/// Whether the token is a verb that could open a task, and no part of a longer word.
pub(super) fn is_verb(token: &Token) -> bool {
    !token.glued && token.is(VERBS)
}

pub(super) fn is_participle(token: &Token) -> bool {
    let regular = token.word.len() > 4 && token.word.ends_with("ed") && !token.word.ends_with("eed");
    regular
        || token.is("made done sent written seen left built open idle stale inactive stuck broken pending waiting sitting failing hanging down older quiet")
}

/// The tokens of the same sentence that come before `at`, nearest last. A long sentence is cut short.
pub(super) fn sentence_before<'t>(tokens: &'t [Token<'t>], at: usize) -> &'t [Token<'t>] {
    let near = &tokens[at.saturating_sub(60)..at];
    &near[near.iter().rposition(Token::ends_sentence).map_or(0, |end| end + 1)..]
}

/// The first place from `from` whose token passes the test, or the end.
pub(super) fn next_where<'t>(tokens: &[Token<'t>], from: usize, test: impl Fn(&Token<'t>) -> bool) -> usize {
    (from..tokens.len()).find(|at| test(&tokens[*at])).unwrap_or(tokens.len())
}
