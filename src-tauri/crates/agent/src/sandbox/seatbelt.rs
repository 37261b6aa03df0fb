//! A layout as a Seatbelt profile for macOS, in which a later rule beats an earlier one.

use std::path::Path;

use super::layout::{Layout, Rule};

/// The four denied services would start a program outside the sandbox, or signal one.
const START: &str = r#"(version 1)
(allow default)
(deny appleevent-send lsopen job-creation signal)
(allow signal (target same-sandbox))
(deny file-write*)
(allow file-write* (regex #"^/dev/(null|zero|tty|ptmx|ttys[0-9]+|fd/[0-9]+|dtracehelper)$"))
(deny network-outbound (remote unix-socket))
(allow network-outbound (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))
"#;

/// Names and dates stay readable everywhere, or no path through a hidden folder could be followed.
pub(super) fn profile(layout: &Layout) -> String {
    let mut profile = START.to_owned();
    for (path, rule) in &layout.rules {
        let (read, write) = match rule {
            Rule::Readable | Rule::Replaced(_) => ("allow", "deny"),
            Rule::Writable => ("allow", "allow"),
            // Nothing can be mounted: a scratch folder is shut, and TMPDIR names another.
            Rule::Hidden | Rule::Scratch => ("deny", "deny"),
        };
        let path = quoted(path);
        profile += &format!("({read} file-read-data (subpath {path}))\n");
        profile += &format!("({write} file-write* (subpath {path}))\n");
        profile += &format!("({write} network-outbound (remote unix-socket (subpath {path})))\n");
    }
    for (folder, _) in layout.rules.iter().filter(|(_, rule)| **rule == Rule::Writable) {
        profile += &format!("(deny file-write-unlink (literal {}))\n", quoted(folder));
    }
    profile
}

fn quoted(path: &Path) -> String {
    format!("\"{}\"", path.to_string_lossy().replace('\\', r"\\").replace('"', "\\\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules_of(rules: &[(&str, Rule)]) -> String {
        let mut layout = Layout::default();
        layout.rules.extend(rules.iter().map(|(path, rule)| (path.into(), rule.clone())));
        profile(&layout).strip_prefix(START).unwrap().to_owned()
    }

    #[test]
    fn a_deeper_rule_comes_later_and_so_wins() {
        let rules = [
            ("/data/w/.git", Rule::Replaced("/p".into())),
            ("/data/w", Rule::Writable),
            ("/data", Rule::Hidden),
        ];
        let expected = r#"(deny file-read-data (subpath "/data"))
(deny file-write* (subpath "/data"))
(deny network-outbound (remote unix-socket (subpath "/data")))
(allow file-read-data (subpath "/data/w"))
(allow file-write* (subpath "/data/w"))
(allow network-outbound (remote unix-socket (subpath "/data/w")))
(allow file-read-data (subpath "/data/w/.git"))
(deny file-write* (subpath "/data/w/.git"))
(deny network-outbound (remote unix-socket (subpath "/data/w/.git")))
(deny file-write-unlink (literal "/data/w"))
"#;
        assert_eq!(rules_of(&rules), expected);
    }

    #[test]
    fn a_path_stays_one_string() {
        let rules = rules_of(&[(r#"/a\"))(allow default)"#, Rule::Hidden)]);
        assert!(rules.starts_with(r#"(deny file-read-data (subpath "/a\\\"))(allow default)"))"#), "{rules}");
    }
}
