//! Lines up text in columns.

use std::io::Write;

use tabwriter::TabWriter;

use crate::terminal::neutralise;

/// An empty cell shows as a dash, so that every row has every column.
pub fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    align([heads.map(String::from)].into_iter().chain(rows))
}

/// One labelled line for each value that is there.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    align(facts.into_iter().filter_map(|(label, value)| Some([format!("{label}:"), value?])))
}

/// The first line, cut to a width.
pub fn excerpt(text: &str, width: usize) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    match line.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

fn align<const N: usize>(rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |text: String| {
        if text.is_empty() { "-".into() } else { neutralise(&text).replace(['\n', '\t'], " ") }
    };
    let mut writer = TabWriter::new(Vec::new());
    for row in rows {
        writeln!(writer, "{}", row.map(cell).join("\t")).expect("writing to memory succeeds");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory succeeds")).into_owned()
}
