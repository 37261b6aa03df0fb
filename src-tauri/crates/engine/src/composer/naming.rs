//! Suggests a name for a task.

use rota_api::ProjectId;
use rusqlite::Connection;

use crate::error::Result;
use crate::store::automations;

const MOST_WORDS: usize = 6;
const MOST_CHARACTERS: usize = 60;
/// A name cut after one of these reads as unfinished.
const LINKING_WORDS: [&str; 22] = [
    "a", "an", "and", "any", "are", "at", "by", "for", "from", "if", "in", "is", "my", "of", "on", "or",
    "our", "that", "the", "to", "which", "with",
];

/// The first words of the task's first clause.
pub fn suggest(task: &str) -> String {
    let line = task.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or("Automation");
    let mut words = Vec::new();
    for word in line.split(|letter: char| letter.is_whitespace() || letter.is_control()) {
        let is_opening = words.is_empty()
            && (word.eq_ignore_ascii_case("please") || !word.contains(char::is_alphanumeric));
        if words.len() == MOST_WORDS || (words.len() >= 3 && ["and", "then"].contains(&word)) {
            break;
        } else if !is_opening && !word.is_empty() {
            let bare = word.trim_end_matches([',', '.', ';', ':', '!', '?']);
            words.push(bare);
            if bare != word && words.len() > 1 {
                break;
            }
        }
    }
    while words.len() > 1 && words.pop_if(|word| word.is_empty() || LINKING_WORDS.contains(word)).is_some() {}
    let name = if words.is_empty() { "Automation".into() } else { words.join(" ") };
    let mut letters = name.chars().take(MOST_CHARACTERS);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The name, with a number if the project has it already.
pub fn unused(db: &Connection, project: &ProjectId, name: &str) -> Result<String> {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while automations::named(db, &candidate)?.iter().any(|other| other.project_id == *project) {
        number += 1;
        candidate = format!("{name} {number}");
    }
    Ok(candidate)
}

#[cfg(test)]
mod tests {
    use super::suggest;

    #[test]
    fn a_name_is_the_start_of_the_first_clause() {
        for (task, name) in [
            ("inspect open pull requests and summarise them", "Inspect open pull requests"),
            ("please run the tests, then report", "Run the tests"),
            ("look at every file in the repository", "Look at every file"),
            ("\n- überprüfe README.md.\n- more", "Überprüfe README.md"),
            ("!!!", "Automation"),
        ] {
            assert_eq!(suggest(task), name);
        }
    }
}
