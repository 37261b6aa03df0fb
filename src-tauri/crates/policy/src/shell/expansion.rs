//! Quotes, variables and substitutions: what a word will have become when the command gets it.

use std::sync::LazyLock;

use glob::Pattern;
use regex::Regex;

use super::{Reader, Scope, Shape, TooLarge, Word, syntax::Syntax};

static BRACE_LIST: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{.*(,|\.\.).*\}").expect("the pattern is valid"));

/// A word being put together.
struct Pieces {
    word: Word,
    /// The same text as a glob, with what was quoted escaped.
    glob: String,
    /// Only the characters that were not quoted.
    bare: String,
    /// False in an assignment, where nothing is split or globbed.
    splits: bool,
}

impl Pieces {
    fn quoted(&mut self, word: &Word) {
        self.word.append(word);
        self.glob.push_str(&Pattern::escape(&word.text));
    }

    fn expanded(&mut self, word: &Word, is_quoted: bool) {
        let stays_whole = !word.text.contains([' ', '\t', '\n', '*', '?', '['])
            && word.shape <= Shape::Dated
            && !(word.text.is_empty() && self.word.text.is_empty());
        self.quoted(word);
        if self.splits && !is_quoted && !stays_whole {
            self.word.shape = self.word.shape.max(Shape::Many);
        }
    }
}

impl Reader<'_> {
    /// The arguments that one written word becomes.
    pub(super) fn words(&mut self, node: Syntax, scope: &Scope) -> Result<Vec<Word>, TooLarge> {
        self.script.is_opaque |= !node.ends_a_word();
        let Pieces { word, glob, bare, .. } = self.pieces(node, true, scope)?;
        let has_wildcard = bare.contains(['*', '?']);
        let has_class = bare.contains('[') && !bare.ends_with("[]") && !bare.contains("[]=");
        let words = if BRACE_LIST.is_match(&bare) || has_class || has_wildcard && !word.is_literal() {
            None
        } else if has_wildcard {
            self.matches(&glob, scope).map(|paths| if paths.is_empty() { vec![word.clone()] } else { paths })
        } else {
            Some(vec![word.clone()])
        };
        self.spend(words.as_ref().map_or(0, |words| words.len() / 10))?;
        Ok(words.unwrap_or_else(|| vec![Word { shape: word.shape.max(Shape::Many), ..word }]))
    }

    /// The right side of an assignment.
    pub(super) fn value(&mut self, node: Syntax, scope: &Scope) -> Result<Word, TooLarge> {
        self.script.is_opaque |= node.text().contains(":~");
        Ok(self.pieces(node, false, scope)?.word)
    }

    fn pieces(&mut self, node: Syntax, splits: bool, scope: &Scope) -> Result<Pieces, TooLarge> {
        let mut pieces = Pieces { word: Word::literal(""), glob: String::new(), bare: String::new(), splits };
        self.piece(node, false, &mut pieces, scope)?;
        if node.text().starts_with('~') {
            let is_home = node.text() == "~" || node.text().starts_with("~/");
            match scope.variables.get("HOME").filter(|_| is_home && pieces.word.text.starts_with('~')) {
                Some(home) => {
                    pieces.word.text.replace_range(..1, &home.text);
                    pieces.glob.replace_range(..1, &Pattern::escape(&home.text));
                }
                None => self.script.is_opaque = true,
            }
        }
        Ok(pieces)
    }

    fn piece(
        &mut self,
        node: Syntax,
        is_quoted: bool,
        pieces: &mut Pieces,
        scope: &Scope,
    ) -> Result<(), TooLarge> {
        self.depth += 1;
        let text = node.text();
        self.spend(1 + text.len() / 100)?;
        match node.kind() {
            "command_name" | "concatenation" => {
                self.script.is_opaque |= node.gaps().iter().any(|gap| !gap.is_empty());
                for child in node.children() {
                    self.piece(child, false, pieces, scope)?;
                }
            }
            "word" | "number" | "==" => self.bare_text(text, pieces),
            "raw_string" if text.starts_with('\'') => pieces.quoted(&Word::literal(&text[1..text.len() - 1])),
            "string" if text.starts_with('"') => self.string(node, pieces, scope)?,
            "simple_expansion" | "expansion" => {
                let value = self.variable(node, scope);
                self.spend(value.text.len() / 30)?;
                pieces.expanded(&value, is_quoted);
            }
            "command_substitution" => {
                let output = self.substitution(node, scope)?;
                pieces.expanded(&output, is_quoted);
            }
            "process_substitution" if text.starts_with("<(") => {
                self.source(&text[2..text.len() - 1], scope)?;
                pieces.quoted(&Word::literal("/dev/stdin"));
            }
            "brace_expression" => pieces.quoted(&Word::unknown(Shape::Many)),
            "ansi_c_string" if !text.contains("\\'") && !text.contains("\\\\") => {
                pieces.quoted(&Word::unknown(Shape::One))
            }
            _ => self.script.is_opaque = true,
        }
        self.depth -= 1;
        Ok(())
    }

    fn bare_text(&mut self, text: &str, pieces: &mut Pieces) {
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            if character == '\\' {
                let escaped = characters.next().filter(|next| *next != '\n');
                self.script.is_opaque |= escaped.is_none();
                pieces.quoted(&Word::literal(&String::from_iter(escaped)));
            } else {
                self.script.is_opaque |=
                    " \t\n'\"$`;&|<>()".contains(character) || character == '#' && pieces.glob.is_empty();
                pieces.word.append(&Word::literal(&character.to_string()));
                pieces.glob.push_str(&if "[]".contains(character) {
                    format!("[{character}]")
                } else {
                    character.into()
                });
                pieces.bare.push(character);
            }
        }
    }

    /// Takes the text from the source, since the grammar drops some blanks and joins others to expansions.
    fn string(&mut self, node: Syntax, pieces: &mut Pieces, scope: &Scope) -> Result<(), TooLarge> {
        let mut at = node.node.start_byte() + 1;
        for child in node.named_children().into_iter().filter(|child| child.kind() != "string_content") {
            let start = child.node.end_byte() - child.text().trim_start().len();
            self.quoted_text(&node.source[at..start], pieces);
            self.piece(child, true, pieces, scope)?;
            at = child.node.end_byte();
        }
        self.quoted_text(&node.source[at..node.node.end_byte() - 1], pieces);
        Ok(())
    }

    fn quoted_text(&mut self, text: &str, pieces: &mut Pieces) {
        let mut plain = String::new();
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            if character == '\\'
                && let Some(escaped) = characters.next_if(|next| "$`\"\\\n".contains(*next))
            {
                plain.extend((escaped != '\n').then_some(escaped));
                continue;
            }
            let next = characters.peek();
            self.script.is_opaque |= match character {
                '$' => next.is_some_and(|next| !" /|).,".contains(*next)),
                '\\' => next.is_none(),
                _ => "`\"".contains(character),
            };
            plain.push(character);
        }
        pieces.quoted(&Word::literal(&plain));
    }
}
