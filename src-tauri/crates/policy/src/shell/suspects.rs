//! A rough reading of text that is not understood, so that restrictions still catch what is in plain sight.

use super::{Call, Word};

const SEPARATORS: [char; 7] = ['\n', ';', '&', '|', '(', ')', '`'];
const QUOTES: [char; 2] = ['\'', '"'];
const KEYWORDS: [&str; 9] = ["if", "then", "elif", "else", "while", "until", "do", "!", "{"];

pub fn in_text(text: &str) -> Vec<Call> {
    let text = text.replace("\\\n", "").replace('\\', "").replace("${HOME}", "~").replace("$HOME", "~");
    // A quotation may be part of a word, or a command of its own.
    let readings = [text.replace(QUOTES, ""), text.replace(QUOTES, "\n")];
    let call = |line: &str| {
        let words = line.split([' ', '\t', '\r', '<', '>']).filter(|word| !word.is_empty());
        Call {
            words: words.skip_while(|word| KEYWORDS.contains(word)).map(Word::literal).collect(),
            folder: None,
        }
    };
    readings
        .iter()
        .flat_map(|text| text.split(SEPARATORS))
        .map(call)
        .filter(|call| !call.words.is_empty())
        .collect()
}
