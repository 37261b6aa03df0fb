//! Parses with tree-sitter, and notices where that lenient grammar and a shell would part ways.

use tree_sitter::{Node, Parser, Tree};

/// A node with the text it was parsed from.
#[derive(Clone, Copy)]
pub struct Syntax<'a> {
    pub node: Node<'a>,
    pub source: &'a str,
}

pub fn parse(source: &str) -> Option<Tree> {
    // The grammar takes carriage returns and unusual spaces for blanks. A shell does not.
    if source
        .contains(|c: char| (c.is_control() || c.is_whitespace()) && !" \t\n".contains(c) || c == '\u{feff}')
    {
        return None;
    }
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
    parser.parse(source, None).filter(|tree| !tree.root_node().has_error())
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
