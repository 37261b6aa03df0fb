//! Lists, pipelines, conditions and loops: which commands may run, and in what state.

use super::{
    After, Reader, Scope, Shape, TooLarge, Word,
    syntax::{self, Syntax},
};

/// A loop over more values is read once, with its variable unknown.
const MAX_UNROLLED: usize = 50;

impl Reader<'_> {
    pub(super) fn source(&mut self, source: &str, scope: &Scope) -> Result<After, TooLarge> {
        self.spend(source.len() / 30)?;
        match &syntax::parse(source)? {
            Some((tree, source)) => self.statement(Syntax { node: tree.root_node(), source }, &[], scope),
            None => Ok(self.give_up(scope)),
        }
    }

    pub(super) fn give_up(&mut self, scope: &Scope) -> After {
        self.script.is_opaque = true;
        scope.clone().into()
    }

    /// The grammar hangs `redirects` on a whole list or pipeline. They belong to its last command.
    pub(super) fn statement(
        &mut self,
        node: Syntax,
        redirects: &[Syntax],
        scope: &Scope,
    ) -> Result<After, TooLarge> {
        self.depth += 1;
        self.spend(1)?;
        self.script.is_opaque |= node.kind() != "comment" && !node.skips_only_blanks();
        let after = match (node.kind(), &node.named_children()[..]) {
            ("redirected_statement", [body, own @ ..]) if !body.kind().ends_with("_redirect") => {
                self.statement(*body, &[own, redirects].concat(), scope)?
            }
            ("negated_command", [body]) => self.statement(*body, redirects, scope)?.always.into(),
            ("list", [_, _, ..]) => self.list(node, redirects, scope)?,
            ("pipeline", [others @ .., last]) => {
                for other in others {
                    self.statement(*other, &[], scope)?;
                }
                // zsh runs the last command in the shell itself.
                self.statement(*last, redirects, scope)?.always.or(scope).into()
            }
            ("command", _) => self.command(node, redirects, scope)?,
            _ => {
                for redirect in redirects {
                    self.script.is_opaque |= !self.redirect(*redirect, scope)?.is_empty();
                }
                self.compound(node, scope)?
            }
        };
        self.depth -= 1;
        Ok(after)
    }

    fn list(&mut self, node: Syntax, redirects: &[Syntax], scope: &Scope) -> Result<After, TooLarge> {
        let parts = node.named_children();
        let is_and = node.children().iter().any(|child| child.kind() == "&&");
        let first = self.statement(parts[0], &[], scope)?;
        for comment in &parts[1..parts.len() - 1] {
            self.statement(*comment, &[], scope)?;
        }
        let second = self.statement(
            parts[parts.len() - 1],
            redirects,
            if is_and { &first.success } else { &first.always },
        )?;
        Ok(After {
            success: if is_and { second.success } else { second.success.or(&first.success) },
            always: second.always.or(&first.always),
        })
    }

    fn compound(&mut self, node: Syntax, scope: &Scope) -> Result<After, TooLarge> {
        let after = match node.kind() {
            _ if node.text().starts_with("((") && node.kind() != "program" => return Ok(self.give_up(scope)),
            "program" | "compound_statement" | "do_group" | "variable_assignments" => {
                self.sequence(node, scope)?
            }
            "subshell" => self.sequence(node, scope).map(|_| scope.clone())?,
            "if_statement" | "elif_clause" | "else_clause" => self.branches(node, scope)?,
            "while_statement" => self.repeat(scope, |reader, scope| reader.branches(node, scope))?,
            "for_statement" if node.text().starts_with("for") => self.for_loop(node, scope)?,
            "variable_assignment" => self.assign(node, scope)?,
            // `[` is a command like `test`, so `>` in it is a redirection.
            "test_command"
                if let Some(rest) =
                    node.text().strip_prefix("[ ").and_then(|text| text.strip_suffix(" ]")) =>
            {
                self.script.is_opaque |= !node.ends_a_word() || rest.contains(['\n', '#', ';', '&', '|']);
                self.source(&format!("test {rest}"), scope)?.always
            }
            "comment" if node.before().is_empty() || node.before().ends_with([' ', '\t', '\n']) => {
                scope.clone()
            }
            _ => return Ok(self.give_up(scope)),
        };
        Ok(after.into())
    }

    pub(super) fn sequence(&mut self, node: Syntax, scope: &Scope) -> Result<Scope, TooLarge> {
        let mut scope = scope.clone();
        for child in node.children() {
            scope = self.step(child, &scope)?;
        }
        Ok(scope)
    }

    fn step(&mut self, node: Syntax, scope: &Scope) -> Result<Scope, TooLarge> {
        if node.node.is_named() {
            return Ok(self.statement(node, &[], scope)?.always);
        }
        // A command sent to the background outlives the request. A keyword must be a word of its own.
        let is_keyword = node.kind() == "{" || node.kind().starts_with(char::is_alphabetic);
        self.script.is_opaque |= node.kind() == "&" || is_keyword && !node.ends_a_word();
        Ok(scope.clone())
    }

    /// Any of the parts may be the last to run, so a later branch starts from any earlier state.
    fn branches(&mut self, node: Syntax, scope: &Scope) -> Result<Scope, TooLarge> {
        let (mut latest, mut any) = (scope.clone(), scope.clone());
        for child in node.children() {
            latest = self.step(child, if child.kind().ends_with("_clause") { &any } else { &latest })?;
            any = any.or(&latest);
        }
        Ok(any)
    }

    /// Reads a loop's body again until another turn changes nothing that is known.
    fn repeat(
        &mut self,
        scope: &Scope,
        turn: impl Fn(&mut Self, &Scope) -> Result<Scope, TooLarge>,
    ) -> Result<Scope, TooLarge> {
        let mut scope = scope.clone();
        loop {
            let next = turn(self, &scope)?.or(&scope);
            if next == scope {
                return Ok(scope);
            }
            scope = next;
        }
    }

    fn for_loop(&mut self, node: Syntax, scope: &Scope) -> Result<Scope, TooLarge> {
        let ([name], [body]) = (&node.field("variable")[..], &node.field("body")[..]) else {
            return Ok(self.give_up(scope).always);
        };
        let mut values = Vec::new();
        for value in node.field("value") {
            values.extend(self.words(value, scope)?);
        }
        self.script.is_opaque |=
            values.is_empty() || values.iter().any(|value| value.shape == Shape::Environment);
        let turn = |reader: &mut Self, scope: &Scope, value: Word| {
            let scope = reader.set(name.text(), value, scope);
            Ok(reader.statement(*body, &[], &scope)?.always)
        };
        if values.len() <= MAX_UNROLLED && values.iter().all(Word::is_literal) {
            values.into_iter().try_fold(scope.clone(), |scope, value| turn(self, &scope, value))
        } else {
            self.repeat(scope, |reader, scope| turn(reader, scope, Word::unknown(Shape::One)))
        }
    }
}
