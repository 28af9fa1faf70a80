//! Values that tempt a YAML writer into mistakes. The cluster tests give the same ones to kubectl.

use fastrand::Rng;
use serde_json::{Value, json};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "y", "N", "yes", "No", "on", "OFF", "true", "False", "null", "~", "<<", "=", ".inf", ".NaN", "inf", "nan",
    "0", "1", "08", "0755", "0o7", "0x1F", "0b11", "1_000", "1e3", "1E999", ".5", "1.", "1:30", "512Mi", "1h30m",
    "2026-01-02", "2026-01-02T03:04:05Z", "e", "x", "_", "+", "-", ".", "/", "word", "é", "🦀",
    " ", "  ", "\t", "\n", "\n\n", "\r", "\r\n", ":", ": ", "#", " #", "- ", "? ", "---", "\n---\n", "...", "%YAML ",
    "'", "\"", "\\", "|", ">", "&a", "*a", "!", "!!str", "%", "@", "`", ",", "[", "]", "{", "}", "{{",
    "\0", "\u{1b}", "\u{7f}", "\u{85}", "\u{9f}", "\u{a0}", "\u{2028}", "\u{2029}", "\u{3000}", "\u{feff}", "\u{ffff}",
];

/// Each piece and some long texts as key and value, and then seeded random trees.
pub fn values() -> impl Iterator<Item = Value> {
    let long = [1000, 1001, 1025, 5000].map(|length| "k".repeat(length));
    let texts = PIECES.iter().map(|&piece| piece.to_owned()).chain(long);
    let listed = texts.flat_map(|text| [json!({&text: text}), json!({&text: {&text: [text]}})]);
    listed.chain((0..4000).map(|seed| value(&mut Rng::with_seed(seed), 3)))
}

fn text(rng: &mut Rng) -> String {
    (0..rng.usize(1..6)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => rng
            .choice([
                json!(null),
                json!(true),
                json!(i64::MIN),
                json!(i64::MAX),
                json!(-0.25),
                json!(1.5e-9),
                json!(1e300),
            ])
            .unwrap(),
        1 => format!("word{}\n{}", text(rng), text(rng)).into(),
        2..5 => text(rng).into(),
        5 | 6 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.u8(..4)).map(|_| (text(rng), value(rng, depth - 1))).collect(),
    }
}
