//! `${NAME}` in the headers and variables of an MCP server. Pure.

/// Each part is text that stands as it is, and the name of the secret that follows it.
fn parts(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = Some(template);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let reference =
            text.split_once("${").and_then(|(before, after)| Some((before, after.split_once('}')?)));
        let Some((before, (name, after))) = reference else { return Some((text, None)) };
        rest = Some(after);
        Some((before, Some(name)))
    })
}

pub fn names(template: &str) -> impl Iterator<Item = &str> {
    parts(template).filter_map(|(_, name)| name)
}

/// In one pass, so that a value is never read as a template.
pub fn fill<'a>(template: &'a str, value_of: impl Fn(&str) -> &'a str) -> String {
    parts(template).flat_map(|(text, name)| [text, name.map_or("", &value_of)]).collect()
}

#[cfg(test)]
mod tests {
    use super::{fill, names};

    #[test]
    fn only_closed_references_are_filled_and_only_once() {
        let template = "$A ${A}:${B} ${C";
        assert_eq!(names(template).collect::<Vec<_>>(), ["A", "B"]);
        assert_eq!(fill(template, |name| if name == "A" { "${B}" } else { "b" }), "$A ${B}:b ${C");
    }
}
