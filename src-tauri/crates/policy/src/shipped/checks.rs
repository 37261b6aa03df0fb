//! Conditions of shipped rules that a list of flags cannot state.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;

use super::arguments::Arguments;
use crate::shell::{Shape, Word};

/// Addresses with `p`, `d`, `q` or `=`, and substitutions without `w` or `e`.
static PRINTING_SED: LazyLock<Regex> = LazyLock::new(|| {
    // Versions of sed disagree on a delimiter in brackets.
    let text = |end| format!(r"(?:[^{end}\\\[\n]|\\[^\n]|\[\^?(?:\[:[a-z]+:\]|[^{end}\]\[\\\n^])+\])*");
    let address = format!(r"(?:[0-9]+|\$|/{}/)", text('/'));
    let replace =
        ['/', '|', '#'].map(|end| format!("s[{end}]{0}[{end}]{0}[{end}][gpI0-9]*", text(end))).join("|");
    let command = format!(r" *(?:{address}(?:,\+?{address})?!?)? *(?:[pdq=]|{replace}) *");
    Regex::new(&format!("^{command}(?:;{command})*;?$")).expect("the pattern is valid")
});
static JQ_REACHES_OUT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(^|[^.A-Za-z_-])(env|ENV)($|[^A-Za-z_=-]|==|-)|(^|[^.A-Za-z_])(import|include)\s*["\#]|^(-[a-z]*q|--jq=)env"#)
        .expect("the pattern is valid")
});
const GITLAB_SECRETS: [&str; 8] =
    ["variable", "trigger", "token", "secure_file", "hook", "terraform", "integration", "setting"];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Awk,
    Date,
    GithubApi,
    GitlabApi,
    GitList,
    Jq,
    NoSecrets,
    Printf,
    Sed,
    Test,
}

impl Check {
    pub fn passes(self, arguments: &Arguments) -> bool {
        let operands = &arguments.operands;
        match self {
            Self::Awk => {
                let is_socket = |file: &&Word| file.text.starts_with("/inet");
                operands.first().is_some_and(|program| awk_only_prints(&program.text))
                    && !operands.iter().any(is_socket)
            }
            // Any other operand sets the clock.
            Self::Date => operands.iter().all(|word| word.text.starts_with('+')),
            Self::GithubApi => {
                is_api_read(arguments) && arguments.values(&["-q", "--jq"]).all(jq_stays_inside)
            }
            Self::GitlabApi => {
                is_api_read(arguments) && operands.iter().all(|word| is_plain_gitlab_endpoint(word))
            }
            // Without --list, a name makes a branch or tag.
            Self::GitList => operands.is_empty() || arguments.has(&["--list", "-l"]),
            Self::Jq => operands.iter().all(|word| jq_stays_inside(word)),
            Self::NoSecrets => {
                operands.iter().all(|word| word.is_literal() && !word.text.to_lowercase().contains("secret"))
            }
            // `printf -v` and `%n` assign to a variable, whose subscript can run a command.
            Self::Printf => {
                operands.first().is_some_and(|format| format.is_literal() && printf_only_prints(&format.text))
            }
            Self::Sed => {
                let scripts: Vec<_> = match arguments.has(&["-e"]) {
                    true if arguments.has_late_flag => return false,
                    true => arguments.values(&["-e"]).collect(),
                    false => operands.iter().copied().take(1).collect(),
                };
                scripts.iter().all(|script| PRINTING_SED.is_match(&script.text))
            }
            // `test -v 'a[$(…)]'` runs the command.
            Self::Test => {
                let has_subscript = |word: &Word| !word.is_literal() || word.text.contains('[');
                operands.iter().all(|word| word.shape <= Shape::One)
                    && !operands.windows(2).any(|pair| pair[0].may_be("-v") && has_subscript(pair[1]))
            }
        }
    }
}

fn awk_only_prints(program: &str) -> bool {
    let from_print = program.find("print").map_or("", |at| &program[at..]);
    let reaches_out = ["system", "getline", "ENVIRON", "ARGV", "SYMTAB", "@", "\\\n"];
    !from_print.contains(['>', '|']) && !reaches_out.iter().any(|name| program.contains(name))
}

fn printf_only_prints(format: &str) -> bool {
    let conversion = |rest: &str| rest.chars().find(|c| c.is_ascii_alphabetic() && !"hjlLtz".contains(*c));
    let is_flag = format.starts_with('-') && !format.starts_with("---");
    !is_flag && format.split('%').skip(1).all(|rest| conversion(rest) != Some('n'))
}

fn jq_stays_inside(word: &Word) -> bool {
    !JQ_REACHES_OUT.is_match(&word.text)
}

/// A GET, or a GraphQL query, to the forge itself. Fields turn any other request into a POST.
fn is_api_read(arguments: &Arguments) -> bool {
    let [endpoint] = arguments.operands[..] else { return false };
    let fields: Vec<_> = arguments.values(&["-f", "--raw-field", "-F", "--field"]).collect();
    let methods: Vec<_> = arguments.values(&["-X", "--method"]).collect();
    let is_query = endpoint.is("graphql")
        && fields.iter().all(|field| field.is_literal() && !field.text.contains("mutation"));
    let is_get = !endpoint.text.contains("graphql") && (fields.is_empty() || !methods.is_empty());
    let stays_on_forge =
        !endpoint.text.contains("://") && (endpoint.is_literal() || endpoint.text.starts_with("repos/"));
    let reads_file = |field: &Word| !field.is_literal() || field.text.contains("=@");
    (is_query || is_get)
        && stays_on_forge
        && methods.iter().all(|method| method.is("GET"))
        && !arguments.values(&["-F", "--field"]).any(reads_file)
        && arguments.values(&["-H", "--header"]).all(|header| {
            header.text.starts_with("Accept:") || header.text.starts_with("X-GitHub-Api-Version:")
        })
}

fn is_plain_gitlab_endpoint(endpoint: &Word) -> bool {
    let path = endpoint.text.to_lowercase().replace("%2f", "/");
    endpoint.is_literal()
        && !path.contains('%')
        && !["graphql"].iter().chain(&GITLAB_SECRETS).any(|name| path.contains(name))
}
