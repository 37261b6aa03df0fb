//! Keeps text within a size.

/// At most about `bytes` bytes of the text's start, with a mark where more was left out.
pub fn shorten(text: &str, bytes: usize) -> String {
    if text.len() <= bytes { text.into() } else { format!("{}…", &text[..text.floor_char_boundary(bytes)]) }
}

/// At most `bytes` bytes of the text's end.
pub fn end_of(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
