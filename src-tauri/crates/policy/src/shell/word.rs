//! A word of a command, as far as it can be known before the command runs.

/// From best known to least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Literal,
    /// One word that goes on with a date in digits.
    Dated,
    /// One word that goes on with anything.
    One,
    /// Any number of words.
    Many,
    /// Any number of words from the environment, where secrets are.
    Environment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// The whole of a literal, else the known start.
    pub text: String,
    pub shape: Shape,
}

impl Word {
    pub fn literal(text: &str) -> Self {
        Self { text: text.to_owned(), shape: Shape::Literal }
    }

    pub fn unknown(shape: Shape) -> Self {
        Self { text: String::new(), shape }
    }

    pub fn append(&mut self, next: &Self) {
        if self.is_literal() {
            self.text.push_str(&next.text);
        } else if self.text.is_empty() && next.may_be_flag() {
            // A `date` that fails prints nothing, which leaves what follows at the start.
            self.shape = self.shape.max(Shape::One);
        }
        self.shape = self.shape.max(next.shape);
    }

    pub fn is_literal(&self) -> bool {
        self.shape == Shape::Literal
    }

    pub fn is(&self, text: &str) -> bool {
        self.is_literal() && self.text == text
    }

    pub fn may_be(&self, text: &str) -> bool {
        match self.shape {
            Shape::Literal => self.text == text,
            Shape::Dated => text.starts_with(&self.text) && text.contains(|c: char| c.is_ascii_digit()),
            Shape::One => text.starts_with(&self.text),
            Shape::Many | Shape::Environment => true,
        }
    }

    pub fn may_be_flag(&self) -> bool {
        self.text.starts_with('-')
            || self.shape > Shape::One
            || self.shape == Shape::One && self.text.is_empty()
    }

    /// Whether it may be a flag of unknown name. `--since="$x"` is not one.
    pub fn may_hide_flag(&self) -> bool {
        let is_named = self.shape <= Shape::One && self.text.starts_with("--") && self.text.contains('=');
        !self.is_literal() && self.may_be_flag() && !is_named
    }

    /// Whether it gives the flag, also shortened (`--out=x` for `--output`) or bundled (`-uo` for `-o`).
    pub fn has_flag(&self, flag: &str) -> bool {
        let name = self.text.split('=').next().unwrap_or_default();
        if self.text == flag || name == flag {
            true
        } else if name.starts_with("--") {
            name.len() > 2 && flag.starts_with(name)
        } else {
            flag.len() == 2 && name.strip_prefix('-').is_some_and(|letters| letters.contains(&flag[1..]))
        }
    }

    pub fn base_name(&self) -> &str {
        self.text.rsplit('/').next().unwrap_or_default()
    }
}
