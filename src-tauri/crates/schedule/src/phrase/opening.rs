//! The words that lead up to a request and are neither its schedule nor its task.

use winnow::{
    Parser,
    combinator::{alt, not, opt, peek, repeat, terminated},
};

use super::{
    grammar::words::{Parsed, Words, boundary, maybe, say, token},
    token::Token,
};

fn courtesy(input: &mut Words) -> Parsed<()> {
    say("please|hey|hi|hello|ok|okay|so|also|and|then|now|just|kindly|rota|yeah|yes|great|thanks|cool|actually|\
         can you|could you|would you|will you|can u|could u|i want you to|i need you to|i'd like you to|\
         i would like you to|id like you to|go ahead and|be sure to|remember to|don't forget to|let's|lets")
    .parse_next(input)
}

/// "Set up a recurring task that", "schedule".
pub(super) fn scheduling(input: &mut Words) -> Parsed<()> {
    let make = say("create|make|add|set up|setup|set|schedule|start|i want|i need|i'd like|new");
    let kind = maybe("new|recurring|scheduled|repeating|new recurring|new scheduled");
    let thing = say("automation|routine|recurring task|scheduled task|recurring job|scheduled job|schedule");
    let link = || maybe("to|that|which|that will|which will|for|:");
    alt((
        (make, maybe("a|an|me a|me an"), alt((thing, (kind, thing).void())), link()).void(),
        (
            say("schedule|set up|setup|create"),
            say("a task|a job|a run"),
            peek(not(say("queue|runner|class"))),
            link(),
        )
            .void(),
        terminated(say("schedule|automate|automation :"), not(say("is|was|of|for the"))),
    ))
    .parse_next(input)
}

/// How many tokens at the start are courtesies, marks or words that ask for an automation.
pub(super) fn length(tokens: Words) -> usize {
    let mut rest = tokens;
    let pause = token.verify(|mark: &Token| mark.is(", : ! .") && !mark.glued).void();
    let words = (alt((scheduling, courtesy)), boundary, opt(pause)).void();
    let _: Parsed<()> = repeat(0..8, words).parse_next(&mut rest);
    tokens.len() - rest.len()
}

/// Whether these words only point at the task, as "do this" does in "Do this every day".
pub(super) fn is_filler(tokens: Words) -> bool {
    let filler = "do run repeat it this that them please thanks thank you thx should schedule keep going doing \
                  the above following again make use say maybe sure";
    tokens[length(tokens)..].iter().all(|word| word.is_mark() || word.is(filler))
}

/// Whether the words name scheduling outright.
pub(super) fn names_scheduling(tokens: Words) -> bool {
    (0..length(tokens)).any(|at| scheduling(&mut &tokens[at..]).is_ok())
}
