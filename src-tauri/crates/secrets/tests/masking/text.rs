use std::borrow::Cow;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE};
use rota_secrets::{LONGEST_BYTES, Mask, Secret, Unfit};

use crate::mask;

#[test]
fn text_without_a_secret_is_not_copied() {
    assert!(Mask::default().is_empty() && mask(&[]).is_empty());
    for mask in [Mask::default(), mask(&["swordfish"])] {
        assert!(matches!(mask.apply("a sword"), Cow::Borrowed("a sword")));
    }
}

#[test]
fn secrets_that_overlap_leave_nothing_of_either() {
    let mask = mask(&["abcd1234", "1234efgh", "cd12"]);
    assert_eq!(mask.apply("<abcd1234efgh> <cd12cd12>"), "<***> <******>");
}

#[test]
fn escaped_forms_are_masked() {
    let mask = mask(&["p/ß w\"rd!"]);
    let forms = [
        "p%2F%C3%9F%20w%22rd%21",
        "p%2F%C3%9F%20w%22rd!",
        "p%2F%C3%9F+w%22rd%21",
        r#"p/ß w\"rd!"#,
        r#"p\/ß w\"rd!"#,
        r#"p/\u00df w\"rd!"#,
    ];
    for form in forms {
        assert_eq!(mask.apply(&format!("<{form}>")), "<***>");
    }
}

#[test]
fn base64_is_masked_wherever_the_secret_starts() {
    let secret = "tok???>>>en-0123456789";
    assert_eq!(mask(&[secret]).apply(&BASE64_STANDARD.encode(secret)), "***");
    for before in ["", "a", "a:", "me:"] {
        for engine in [BASE64_STANDARD, BASE64_URL_SAFE] {
            let masked = mask(&[secret]).apply(&engine.encode(format!("{before}{secret}\n"))).into_owned();
            assert!(masked.contains("***") && masked.len() <= 12, "{masked}");
        }
    }
}

#[test]
fn base64_that_is_broken_into_lines_is_masked() {
    let secret: String = (100..140).map(|number| number.to_string()).collect();
    let encoded = BASE64_STANDARD.encode(&secret);
    let broken = format!("{}\n{}\n{}\n", &encoded[..76], &encoded[76..152], &encoded[152..]);
    assert_eq!(mask(&[&secret]).apply(&broken), "***\n***\n***\n");
}

#[test]
fn each_telling_line_of_a_secret_is_masked() {
    let key = "-----BEGIN KEY-----\nfirst-line\n  second-line\n}\n-----END KEY-----\n";
    let mask = mask(&[key]);
    assert_eq!(mask.apply(key), "***\n");
    assert_eq!(mask.apply("1 first-line\r\n2 second-line\r\n"), "1 ***\r\n2 ***\r\n");
    assert_eq!(mask.apply("-----BEGIN KEY----- }"), "-----BEGIN KEY----- }");
}

#[test]
fn a_value_must_be_text_of_a_size_that_can_be_masked() {
    let unfit = |bytes: &[u8]| Secret::from_content(bytes).unwrap_err();
    assert_eq!(unfit(b" \n"), Unfit::Empty);
    assert_eq!(unfit(b" abc \n"), Unfit::Short);
    assert_eq!(unfit(&[b'x'; LONGEST_BYTES + 1]), Unfit::Long);
    assert_eq!(unfit(b"abc\0def"), Unfit::Binary);
    assert_eq!(unfit(b"abc\xffdef"), Unfit::Binary);
}

#[test]
fn only_a_single_line_loses_its_line_end() {
    assert_eq!(Secret::from_content(b"abcd\r\n").unwrap().expose(), "abcd");
    assert_eq!(Secret::from_content(b"ab\ncd\n").unwrap().expose(), "ab\ncd\n");
}

#[test]
fn neither_a_secret_nor_a_mask_prints() {
    let printed = format!("{:?} {:?}", Secret::new("swordfish"), mask(&["swordfish"]));
    assert_eq!(printed, "Ok(Secret(..)) Mask { .. }");
}
