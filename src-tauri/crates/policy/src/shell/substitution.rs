//! What is known of the value of `$name` and `$(…)`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Reader, Scope, Shape, TooLarge, Word, syntax::Syntax};

static DIGITS_ONLY_DATE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\+%[FYs](%[FYmdHMSTs]|[-:TZ0-9])*$").expect("the pattern is valid"));

impl Reader<'_> {
    /// Only `$name` and `${name}`: other forms can assign, or evaluate arithmetic that runs commands.
    pub(super) fn variable(&mut self, node: Syntax, scope: &Scope) -> Word {
        let text = node.text().trim_start();
        let braced = text.strip_prefix("${").and_then(|text| text.strip_suffix('}'));
        let name = braced.or(text.strip_prefix('$')).unwrap_or_default();
        let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        // zsh reads `$a[…]` as a subscript.
        let is_cut_short = braced.is_none()
            && node
                .after()
                .starts_with(|c| in_name(c) || c == '[' || c == '\\' && node.after().starts_with("\\\n"));
        self.script.is_opaque |= name.is_empty() || name != "?" && !name.chars().all(in_name) || is_cut_short;
        match (name, &scope.folder) {
            ("?", _) => Word::unknown(Shape::One),
            ("PWD", Some(folder)) => Word::literal(&folder.to_string_lossy()),
            _ => scope.variables.get(name).cloned().unwrap_or(Word::unknown(Shape::Environment)),
        }
    }

    /// Reads the commands inside, and knows the output of a few.
    pub(super) fn substitution(&mut self, node: Syntax, scope: &Scope) -> Result<Word, TooLarge> {
        let text = node.text().trim_start();
        let source = match text.strip_prefix("$(").and_then(|text| text.strip_suffix(')')) {
            Some(source) if !source.starts_with('(') => Some(source),
            _ => text
                .strip_prefix('`')
                .and_then(|text| text.strip_suffix('`'))
                .filter(|source| !source.contains(['`', '\\'])),
        };
        self.script.is_opaque |= source.is_none();
        let first_call = self.script.calls.len();
        self.source(source.unwrap_or_default(), scope)?;
        let ([call], Some(folder)) = (&self.script.calls[first_call..], &scope.folder) else {
            return Ok(Word::unknown(Shape::One));
        };
        let is_alone = matches!(node.named_children()[..], [only] if only.kind() == "command");
        let is_format = |word: &Word| word.is_literal() && DIGITS_ONLY_DATE.is_match(&word.text);
        let path = match (source, &call.words[..]) {
            (Some("pwd"), _) => Some(folder.clone()),
            (Some("git rev-parse --show-toplevel"), _) => crate::paths::real(folder)
                .ancestors()
                .find(|folder| folder.join(".git").exists())
                .map(Into::into),
            (Some(source), [program, .., format])
                if is_alone && source.starts_with("date ") && program.is("date") && is_format(format) =>
            {
                return Ok(Word::unknown(Shape::Dated));
            }
            _ => None,
        };
        Ok(path.map_or(Word::unknown(Shape::One), |path| Word::literal(&path.to_string_lossy())))
    }
}
