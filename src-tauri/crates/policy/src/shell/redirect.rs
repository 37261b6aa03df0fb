//! Redirections and here-documents.

use super::{Reader, Scope, Shape, TooLarge, Word, syntax::Syntax};
use crate::paths;

impl Reader<'_> {
    /// Records the file, and returns the command's own arguments that the grammar files under it.
    pub(super) fn redirect(&mut self, node: Syntax, scope: &Scope) -> Result<Vec<Word>, TooLarge> {
        if node.kind() == "heredoc_redirect" {
            return self.here_document(node, scope);
        }
        let mut parts = node.children();
        parts.retain(|part| {
            part.kind() != "file_descriptor" || !part.text().bytes().all(|byte| byte.is_ascii_digit())
        });
        let [operator, target, arguments @ ..] = &parts[..] else {
            self.script.is_opaque = true;
            return Ok(Vec::new());
        };
        self.script.is_opaque |= !node.skips_only_blanks();
        match (operator.kind(), &self.words(*target, scope)?[..]) {
            ("<<<", [text]) if text.shape != Shape::Environment => {}
            ("<", [_]) if target.kind() == "process_substitution" => {}
            (">&" | "<&", [to]) if to.is("1") || to.is("2") || to.is("0") => {}
            (">" | ">>" | ">|" | "&>" | "&>>" | ">&" | "<", [file])
                if file.is_literal() && paths::fits_a_path(&file.text) =>
            {
                self.script.is_opaque |= scope.folder.is_none() && !file.text.starts_with('/');
                let path = scope.folder.as_ref().unwrap_or(&self.place.folder).join(&file.text);
                let files =
                    if operator.kind() == "<" { &mut self.script.inputs } else { &mut self.script.outputs };
                files.extend((!paths::is_stream(&file.text)).then_some(path));
            }
            _ => self.script.is_opaque = true,
        }
        // To `sh`, `a &>x b` is two commands.
        self.script.is_opaque |= operator.kind().starts_with('&') && !arguments.is_empty();
        let mut words = Vec::new();
        for argument in arguments {
            words.extend(self.words(*argument, scope)?);
        }
        Ok(words)
    }

    fn here_document(&mut self, node: Syntax, scope: &Scope) -> Result<Vec<Word>, TooLarge> {
        self.script.is_opaque |= !is_inert_document(node);
        let mut words = Vec::new();
        for argument in node.field("argument") {
            words.extend(self.words(argument, scope)?);
        }
        for redirect in node.field("redirect") {
            words.extend(self.redirect(redirect, scope)?);
        }
        Ok(words)
    }

    /// The grammar files `| b` and `&& b` of `a <<EOF | b` under the document.
    pub(super) fn rest_of_line(&mut self, node: Syntax, scope: &Scope) -> Result<(), TooLarge> {
        let pipelines = node.children().into_iter().filter(|child| child.kind() == "pipeline");
        for rest in node.field("right").into_iter().chain(pipelines) {
            self.script.is_opaque |= self.statement(rest, &[], scope)?.always != *scope;
        }
        Ok(())
    }
}

/// Whether the document expands nothing, and ends where a shell would end it.
fn is_inert_document(node: Syntax) -> bool {
    let Some(start) = node.children().into_iter().find(|child| child.kind() == "heredoc_start") else {
        return false;
    };
    let tag = start.text();
    let quoted = ['\'', '"'].into_iter().find_map(|quote| tag.strip_prefix(quote)?.strip_suffix(quote));
    let name = quoted.unwrap_or(tag);
    let rest = &node.source[start.node.end_byte()..node.node.end_byte()];
    let Some((first_line, document)) = rest.split_once('\n') else { return false };
    let mut lines = document.split('\n');
    let opens_line = node
        .children()
        .iter()
        .all(|child| child.kind().starts_with("heredoc_") || !child.text().contains('\n'));
    !name.is_empty()
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && start.ends_a_word()
        && opens_line
        && !first_line.contains(['\\', '#'])
        && !first_line.contains("<<")
        && lines.next_back() == Some(name)
        && lines.all(|line| !line.trim_start().starts_with(name))
        && (node.after().is_empty() || node.after().starts_with('\n'))
        && (quoted.is_some() || !document.contains(['$', '`', '\\']))
}
