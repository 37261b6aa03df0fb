//! A simple command, and what it does to the shell that runs it.

use super::{After, Call, Reader, Scope, Shape, TooLarge, Word, launchers, syntax::Syntax, variables};
use crate::paths::Target;

const MAX_VARIABLES: usize = 100;

impl Reader<'_> {
    pub(super) fn command(
        &mut self,
        node: Syntax,
        redirects: &[Syntax],
        scope: &Scope,
    ) -> Result<After, TooLarge> {
        let mut words = Vec::new();
        let mut has_settings = false;
        for part in node.children().iter().chain(redirects) {
            match part.kind() {
                "variable_assignment" => {
                    let (name, value) = self.assignment(*part, scope)?;
                    words.extend(
                        Some(variables::setting(name, &value))
                            .filter(|word| !variables::is_harmless_setting(word)),
                    );
                    has_settings = true;
                }
                kind if kind.ends_with("_redirect") => words.extend(self.redirect(*part, scope)?),
                _ => words.extend(self.words(*part, scope)?),
            }
        }
        let after = self.effect(&words, scope, has_settings);
        let folder = scope.folder.clone();
        let plain = launchers::unwrap(words.clone());
        if plain != words {
            let words = words.into_iter().take_while(Word::is_literal).collect();
            self.script.suspects.push(Call { words, folder: folder.clone() });
        }
        if let Some(source) = launchers::shell_source(&plain) {
            self.source(source, &Scope::new(folder.clone(), self.place))?;
            self.script.suspects.push(Call { words: plain[..2].to_vec(), folder });
        } else {
            self.script.calls.push(Call { words: plain, folder });
        }
        for part in node.children().iter().chain(redirects).filter(|part| part.kind() == "heredoc_redirect") {
            self.rest_of_line(*part, &after.always)?;
        }
        Ok(after)
    }

    fn effect(&mut self, words: &[Word], scope: &Scope, has_settings: bool) -> After {
        let mut scope = scope.clone();
        let Some((program, arguments)) = words.split_first() else { return scope.into() };
        match (&*program.text, arguments) {
            ("cd", [to]) if to.is_literal() && !to.may_be_flag() && !has_settings => {
                let target = scope.folder.take().or(to.text.starts_with('/').then(|| "/".into()));
                let target = target.map(|from| Target::new(&from.join(&to.text)));
                let folder = target.filter(|target| target.real.is_some()).map(|target| target.named);
                let success = Scope { folder: folder.clone(), ..scope.clone() };
                scope.folder = folder.filter(|folder| folder.is_dir());
                return After { success, always: scope };
            }
            ("cd" | "pushd" | "popd" | "eval", _) => scope.folder = None,
            ("builtin" | "command" | "time", _) if arguments.iter().any(|word| word.may_be("cd")) => {
                scope.folder = None
            }
            ("source" | ".", _) => scope.variables.clear(),
            ("read", _) => {
                for name in arguments.iter().filter(|word| !word.is("-r")) {
                    self.script.is_opaque |= !name.is_literal();
                    scope = self.set(&name.text, Word::unknown(Shape::One), &scope);
                }
            }
            _ => {}
        }
        scope.into()
    }

    pub(super) fn assign(&mut self, node: Syntax, scope: &Scope) -> Result<Scope, TooLarge> {
        let (name, value) = self.assignment(node, scope)?;
        Ok(self.set(name, value, scope))
    }

    pub(super) fn set(&mut self, name: &str, value: Word, scope: &Scope) -> Scope {
        self.script.is_opaque |= !variables::is_scratch(name) || value.shape == Shape::Environment;
        let mut scope = scope.clone();
        if scope.variables.len() < MAX_VARIABLES {
            scope.variables.insert(name.to_owned(), value);
        } else {
            self.script.is_opaque = true;
        }
        scope
    }

    fn assignment<'a>(&mut self, node: Syntax<'a>, scope: &Scope) -> Result<(&'a str, Word), TooLarge> {
        let name = node.text().split('=').next().unwrap_or_default();
        let is_name = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        self.script.is_opaque |=
            !is_name || !node.ends_a_word() || node.gaps().iter().any(|gap| !gap.is_empty());
        let value = match node.field("value").first() {
            Some(value) => self.value(*value, scope)?,
            None => Word::literal(""),
        };
        Ok((name, value))
    }
}
