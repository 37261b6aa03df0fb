//! The spellings in which ordinary programs print a secret.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::Secret;

/// A shorter part of a secret, such as the line `}`, is not masked by itself.
const SHORTEST_PART_BYTES: usize = 8;
/// Where `openssl` and `base64` break their lines.
const LINE_WIDTHS: [usize; 2] = [64, 76];

const RFC_3986: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const URI_COMPONENT: &AsciiSet = &RFC_3986.remove(b'!').remove(b'*').remove(b'\'').remove(b'(').remove(b')');

/// It may hold duplicates.
pub(crate) fn of(secret: &Secret) -> Vec<String> {
    let text = secret.expose().trim();
    let mut forms = vec![text.to_owned(), BASE64_STANDARD.encode(secret.expose())];
    forms.extend(in_urls(text));
    forms.extend(in_json(text));
    let parts = lines(text).chain(within_base64(text));
    forms.extend(parts.filter(|part| part.len() >= SHORTEST_PART_BYTES));
    forms
}

/// The lines around a PEM block are the same for every key, and stand in much source code.
fn lines(text: &str) -> impl Iterator<Item = String> {
    let is_armour = |line: &str| line.starts_with("-----") && line.ends_with("-----");
    text.lines().map(str::trim).filter(move |line| !is_armour(line)).map(String::from)
}

fn in_urls(text: &str) -> impl Iterator<Item = String> {
    let escaped = [RFC_3986, URI_COMPONENT].map(|set| utf8_percent_encode(text, set).to_string());
    escaped.into_iter().flat_map(|form| [form.replace("%20", "+"), form])
}

/// Some writers also escape `/`, and some all that is not ASCII.
fn in_json(text: &str) -> [String; 3] {
    let quoted = serde_json::Value::from(text).to_string();
    let plain = &quoted[1..quoted.len() - 1];
    let ascii = plain.encode_utf16().map(|unit| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    });
    [plain.to_owned(), plain.replace('/', "\\/"), ascii.collect()]
}

/// Inside longer text, as in `user:secret`, a secret may start at any of a group's three bytes.
/// Each form is the characters that do not depend on the bytes around it.
fn within_base64(text: &str) -> Vec<String> {
    let mut forms = Vec::from([0, 1, 2].map(|before: usize| {
        let encoded = BASE64_STANDARD_NO_PAD.encode([&[0; 2][..before], text.as_bytes()].concat());
        encoded[(8 * before).div_ceil(6)..8 * (before + text.len()) / 6].to_owned()
    }));
    let url_safe: Vec<_> = forms.iter().map(|form| form.replace('+', "-").replace('/', "_")).collect();
    let lines = LINE_WIDTHS.iter().flat_map(|width| forms[0].as_bytes().chunks(*width));
    let lines: Vec<_> = lines.map(|line| String::from_utf8_lossy(line).into_owned()).collect();
    forms.extend(url_safe.into_iter().chain(lines));
    forms
}
