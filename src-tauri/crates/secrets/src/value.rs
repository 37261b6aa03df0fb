//! A secret's value.

use std::fmt;

/// Anything shorter turns up by chance, so masking it would garble the output and give it away.
pub const SHORTEST_BYTES: usize = 4;
pub const LONGEST_BYTES: usize = 32_000;

/// Text that fits in an environment variable and can be masked. It neither prints nor serialises.
#[derive(Clone)]
pub struct Secret(String);

/// Why some text cannot be a secret. The message goes on from "The value".
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unfit {
    #[error("is empty")]
    Empty,
    #[error("is shorter than {SHORTEST_BYTES} bytes, which is too short to be masked")]
    Short,
    #[error("is larger than {} kB", LONGEST_BYTES / 1_000)]
    Long,
    #[error("is not UTF-8 text, or holds a NUL character")]
    Binary,
}

impl Secret {
    pub fn new(text: impl Into<String>) -> Result<Self, Unfit> {
        let text = text.into();
        match text.trim().len() {
            0 => Err(Unfit::Empty),
            _ if text.len() > LONGEST_BYTES => Err(Unfit::Long),
            _ if text.contains('\0') => Err(Unfit::Binary),
            1..SHORTEST_BYTES => Err(Unfit::Short),
            _ => Ok(Self(text)),
        }
    }

    /// The content of a file or a pipe, without the line end that editors and `echo` add to one line.
    pub fn from_content(bytes: &[u8]) -> Result<Self, Unfit> {
        if bytes.len() > LONGEST_BYTES {
            return Err(Unfit::Long);
        }
        let text = str::from_utf8(bytes).map_err(|_| Unfit::Binary)?;
        let line = text.trim_end_matches(['\r', '\n']);
        // Several lines stay exactly as they are: ssh refuses a key that lacks its last line end.
        Self::new(if line.contains('\n') { text } else { line })
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}
