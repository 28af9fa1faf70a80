//! Spells a key or an enum value as ASCII words, whatever characters it has.

use heck::ToSnakeCase;

/// A property's name in snake case, which may still be a keyword or start with a digit.
pub(crate) fn snake_case(key: &str) -> String {
    if key.bytes().all(|byte| byte.is_ascii_lowercase()) && !key.is_empty() {
        return key.to_owned();
    }
    // Symbols in keys are mostly separators or sigils, as in `$ref`.
    let has_words = key.chars().any(char::is_alphanumeric);
    words(key, |_, _| !has_words)
}

/// An enum value's name in snake case. Here symbols tell values apart: `=`, `!=`, `-1`, `c++`.
pub(crate) fn value_words(value: &str) -> String {
    let inner = value.trim_matches(|c: char| !c.is_alphanumeric());
    let start = value.find(char::is_alphanumeric).unwrap_or(0);
    words(value, |at, symbol| !(start..start + inner.len()).contains(&at) || !"-_./: ".contains(symbol))
}

/// Joins snake-case words. Two numbers keep their underscore, so that `1.2` is not `12`.
pub(crate) fn pascal_case(snake: &str) -> String {
    let mut name = String::with_capacity(snake.len());
    for word in snake.split('_').filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        if word.as_bytes()[0].is_ascii_digit() && name.ends_with(|c: char| c.is_ascii_digit()) {
            name.push('_');
        }
        name.push_str(&first.to_ascii_uppercase());
        name.push_str(rest);
    }
    name
}

fn words(text: &str, is_spelled: impl Fn(usize, char) -> bool) -> String {
    let mut ascii = String::new();
    for (at, character) in text.char_indices() {
        if character.is_ascii_alphanumeric() {
            ascii.push(character);
        } else if character.is_alphanumeric() || is_spelled(at, character) {
            match symbol_name(character) {
                Some(name) => ascii.extend([" ", name, " "]),
                None => ascii.push_str(&format!(" u{:04x} ", u32::from(character))),
            }
        } else {
            ascii.push(' ');
        }
    }
    let snake = keep_acronyms_whole(ascii).to_snake_case();
    if snake.is_empty() { "empty".to_owned() } else { snake }
}

/// heck would take the last capital of `FQDNs` or `IPv4` for the start of a word.
fn keep_acronyms_whole(text: String) -> String {
    let mut bytes = text.into_bytes();
    for at in 2..bytes.len() {
        let next = bytes.get(at + 1);
        let is_ending = match bytes[at] {
            b's' => !next.is_some_and(u8::is_ascii_lowercase),
            b'v' => next.is_some_and(u8::is_ascii_digit),
            _ => false,
        };
        if is_ending && bytes[at - 2].is_ascii_uppercase() && bytes[at - 1].is_ascii_uppercase() {
            let start = bytes[..at].iter().rposition(|byte| !byte.is_ascii_uppercase()).map_or(0, |before| before + 1);
            bytes[start + 1..at].make_ascii_lowercase();
        }
    }
    bytes.into_iter().map(char::from).collect()
}

fn symbol_name(symbol: char) -> Option<&'static str> {
    Some(match symbol {
        ' ' => "space",
        '!' => "not",
        '"' => "quote",
        '#' => "hash",
        '$' => "dollar",
        '%' => "percent",
        '&' => "and",
        '\'' => "apostrophe",
        '(' => "open paren",
        ')' => "close paren",
        '*' => "star",
        '+' => "plus",
        ',' => "comma",
        '-' => "minus",
        '.' => "dot",
        '/' => "slash",
        ':' => "colon",
        ';' => "semicolon",
        '<' => "less",
        '=' => "equal",
        '>' => "greater",
        '?' => "question",
        '@' => "at",
        '[' => "open bracket",
        '\\' => "backslash",
        ']' => "close bracket",
        '^' => "caret",
        '_' => "underscore",
        '`' => "backtick",
        '{' => "open brace",
        '|' => "or",
        '}' => "close brace",
        '~' => "tilde",
        _ => return None,
    })
}
