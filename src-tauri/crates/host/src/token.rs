//! The secret that tells the data folder's user from everyone else on the machine.

use rota_api::{ApiError, ErrorCode, Result};
use subtle::ConstantTimeEq;

use crate::DataFolder;

const FILE: &str = "token";
const BYTES: usize = 32;

#[derive(Clone)]
pub struct Token(String);

impl Token {
    pub fn random() -> Result<Self> {
        let mut bytes = [0; BYTES];
        getrandom::fill(&mut bytes).map_err(|error| {
            ApiError::new(ErrorCode::Internal, format!("The system gives no random numbers: {error}."))
        })?;
        Ok(Self(bytes.iter().map(|byte| format!("{byte:02x}")).collect()))
    }

    pub(crate) fn read(folder: &DataFolder) -> Option<Self> {
        let text = folder.read(FILE)?;
        (text.len() == 2 * BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(Self(text))
    }

    /// Keeps the saved token, so that a bookmark outlives a restart. Writing it again restores its mode.
    pub(crate) fn establish(folder: &DataFolder) -> Result<Self> {
        let token = Self::read(folder).map_or_else(Self::random, Ok)?;
        folder.write(FILE, &token.0)?;
        Ok(token)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares in constant time.
    pub fn matches(&self, offered: &str) -> bool {
        self.0.as_bytes().ct_eq(offered.as_bytes()).into()
    }
}
