use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rota_secrets::Mask;

use crate::mask;

#[test]
fn only_what_could_start_a_secret_is_held_back() {
    let mut stream = mask(&["swordfish"]).stream();
    assert_eq!(stream.push("Ready.\n"), "Ready.\n");
    assert_eq!(stream.push("a sword"), "a ");
    assert_eq!(stream.push("fish"), "***");
    assert_eq!(stream.push(", a sword"), ", a ");
    assert_eq!(stream.push("play, a swo"), "swordplay, a ");
    assert_eq!(stream.finish(), "swo");
    assert_eq!(stream.push("rdfish!"), "rdfish!");
}

#[test]
fn an_empty_mask_holds_nothing_back() {
    let mut stream = Mask::default().stream();
    assert_eq!((stream.push("sword"), stream.finish()), ("sword".into(), String::new()));
}

/// Masks by looking at every place in turn.
fn slowly(secrets: &[&str], text: &str) -> String {
    let (mut masked, mut hidden_until) = (String::new(), 0);
    for (at, letter) in text.char_indices() {
        let longest =
            secrets.iter().filter(|secret| text[at..].starts_with(**secret)).map(|it| it.len()).max();
        if at >= hidden_until {
            masked += &longest.map_or(letter.to_string(), |_| "***".into());
        }
        hidden_until = hidden_until.max(at + longest.unwrap_or(0));
    }
    masked
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    // With two letters, secrets are frequent and overlap in every way.
    #[test]
    fn the_cuts_between_chunks_change_nothing(
        secrets in prop::collection::vec("[aé]{4,7}", 1..4),
        chunks in prop::collection::vec("[aé]{0,6}", 0..30),
    ) {
        let secrets: Vec<_> = secrets.iter().map(String::as_str).collect();
        let (mask, whole) = (mask(&secrets), chunks.concat());
        let mut stream = mask.stream();
        let streamed = chunks.iter().map(|chunk| stream.push(chunk)).collect::<String>() + &stream.finish();
        prop_assert_eq!(&streamed, &slowly(&secrets, &whole));
        prop_assert_eq!(&streamed, &mask.apply(&whole));
    }
}
