//! Oversized requests are refused, on a small stack.

use crate::*;

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    let nested = |open: &str, close: &str| format!("{}ls{}", open.repeat(3000), close.repeat(3000));
    let commands = [
        format!("echo {}", "a".repeat(100_000)),
        format!("echo{}", " a".repeat(20_000)),
        nested("( ", " )"),
        nested("echo \"$(", ")\""),
        nested("if ls; then ", "; fi"),
        nested("ls && ", ""),
        format!("{}ls{}", "for a in 1 2 3 4; do ".repeat(20), "; done".repeat(20)),
        format!("a=a{}", "; a=$a$a".repeat(100)),
    ];
    let check = move || {
        let world = World::new();
        for command in commands {
            assert_eq!(
                world.rulings(&run(&command), &["allow tool execute"]),
                [REFUSED; 3],
                "{}",
                &command[..40]
            );
        }
        assert_eq!(world.rulings(&action(Kind::Read, &[&"a/".repeat(3000)]), &[]), [REFUSED; 3]);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}
