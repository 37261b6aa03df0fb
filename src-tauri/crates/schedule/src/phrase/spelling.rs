//! Corrects slips in the words that schedules are made of. The task keeps its own spelling.

const SLIPS: &[(&str, &str)] = &[
    ("every", "evry evey eveyr evrey everry eevry ervery evert"),
    ("everyday", "evryday everday"),
    ("daily", "dialy daliy dayly dailly"),
    ("weekly", "weekley wekly"),
    ("hourly", "hourley houly"),
    ("monthly", "montly monthy"),
    ("hours", "huors horus hous houres"),
    ("minutes", "mintues minuts mins minuets minuites mintes minutse"),
    ("minute", "mintue minut"),
    ("tomorrow", "tmrw tmr tmw tomorow tommorow tommorrow tomoro tomorrw"),
    ("tonight", "tonite"),
    ("until", "untill till til unitl"),
    ("morning", "mornign moring mornin"),
    ("wednesday", "wensday wendsday"),
    ("o'clock", "oclock"),
    ("please", "pls plz"),
];

const LONG_WORDS: [&str; 12] = [
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "weekday",
    "weekend",
    "midnight",
    "afternoon",
    "february",
];

pub(super) fn corrected(word: String) -> String {
    if let Some((right, _)) = SLIPS.iter().find(|(_, slips)| slips.split(' ').any(|slip| slip == word)) {
        return (*right).into();
    }
    let (stem, plural) = word.strip_suffix('s').map_or((&word[..], ""), |stem| (stem, "s"));
    if !(5..=10).contains(&stem.len()) || word.contains('\'') || ["sundry", "sundae"].contains(&stem) {
        return word;
    }
    let mut near = LONG_WORDS
        .iter()
        .filter(|right| stem.starts_with(&right[..1]) && strsim::osa_distance(right, stem) <= 1);
    match (near.next(), near.next()) {
        (Some(right), None) => format!("{right}{plural}"),
        _ => word,
    }
}
