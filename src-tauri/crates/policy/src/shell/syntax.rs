//! Parses with tree-sitter, and notices where that lenient grammar and a shell would part ways.

use std::ops::Range;

use tree_sitter::{Node, Parser, Tree};

use super::{MAX_DEPTH, TooLarge};

const MAX_REPAIRS: usize = 4;

/// A node with the text it was parsed from.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    pub node: Node<'a>,
    pub source: &'a str,
}

/// The tree, with the text it belongs to. `None` for a syntax error.
pub fn parse(source: &str) -> Result<Option<(Tree, String)>, TooLarge> {
    // The grammar takes carriage returns and unusual spaces for blanks. A shell does not.
    let is_odd = |c: char| (c.is_control() || c.is_whitespace() || c == '\u{feff}') && !" \t\n".contains(c);
    let mut parser = Parser::new();
    if source.contains(is_odd) || parser.set_language(&tree_sitter_bash::LANGUAGE.into()).is_err() {
        return Ok(None);
    }
    let mut source = source.to_owned();
    for _ in 0..MAX_REPAIRS {
        let Some(tree) = parser.parse(&source, None) else { break };
        let names = missed_variables(&tree, &source)?;
        if names.is_empty() {
            return Ok((!tree.root_node().has_error()).then_some((tree, source)));
        }
        for name in names.into_iter().rev() {
            source.insert(name.end, '}');
            source.insert(name.start, '{');
        }
    }
    Ok(None)
}

/// The grammar reads `a/$b/c/$d/e` as two words, cut after the second `$`. With braces it reads it right.
fn missed_variables(tree: &Tree, source: &str) -> Result<Vec<Range<usize>>, TooLarge> {
    let mut names = Vec::new();
    let mut pending = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = pending.pop() {
        if depth > MAX_DEPTH {
            return Err(TooLarge);
        }
        for child in node.children(&mut node.walk()) {
            let (start, rest) = (child.end_byte(), &source[child.end_byte()..]);
            let is_cut = node.kind() == "concatenation" && &source[child.byte_range()] == "$";
            if is_cut && rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
                let length =
                    rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
                names.extend((!rest[length..].starts_with(['\\', '['])).then_some(start..start + length));
            }
            pending.push((child, depth + 1));
        }
    }
    names.sort_by_key(|name| name.start);
    Ok(names)
}

impl<'a> Syntax<'a> {
    pub fn kind(self) -> &'static str {
        self.node.kind()
    }

    pub fn text(self) -> &'a str {
        &self.source[self.node.byte_range()]
    }

    pub fn before(self) -> &'a str {
        &self.source[..self.node.start_byte()]
    }

    pub fn after(self) -> &'a str {
        &self.source[self.node.end_byte()..]
    }

    pub fn children(self) -> Vec<Self> {
        self.node.children(&mut self.node.walk()).map(|node| Self { node, ..self }).collect()
    }

    pub fn named_children(self) -> Vec<Self> {
        self.children().into_iter().filter(|child| child.node.is_named()).collect()
    }

    pub fn field(self, name: &str) -> Vec<Self> {
        self.node
            .children_by_field_name(name, &mut self.node.walk())
            .map(|node| Self { node, ..self })
            .collect()
    }

    /// The text before, between and after the children.
    pub fn gaps(self) -> Vec<&'a str> {
        let is_root = self.kind() == "program";
        let range = if is_root { 0..self.source.len() } else { self.node.byte_range() };
        let children = self.children();
        let starts = [range.start].into_iter().chain(children.iter().map(|child| child.node.end_byte()));
        let ends = children.iter().map(|child| child.node.start_byte()).chain([range.end]);
        starts.zip(ends).map(|(start, end)| &self.source[start..end]).collect()
    }

    /// The grammar skips some escapes as if they were blanks, and may run a command into the next line.
    pub fn skips_only_blanks(self) -> bool {
        let one_line = matches!(
            self.kind(),
            "command" | "redirected_statement" | "file_redirect" | "herestring_redirect"
        );
        let is_blank = |c| c == ' ' || c == '\t' || c == '\n' && !one_line;
        self.gaps().iter().all(|gap| gap.replace(" \\\n", " ").chars().all(is_blank))
    }

    /// Whether a shell, too, would end a word here.
    pub fn ends_a_word(self) -> bool {
        let after = self.after();
        let is_descriptor = after.starts_with(['<', '>'])
            && self.text().starts_with(|c: char| c.is_ascii_digit() || c == '{');
        let is_substitution = after.starts_with("<(") || after.starts_with(">(");
        after.is_empty()
            || after.starts_with([' ', '\t', '\n', ';', '&', '|', ')', '<', '>'])
                && !is_descriptor
                && !is_substitution
    }
}
