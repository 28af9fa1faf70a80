//! Names the fields of one struct, or the variants of one enum.
//!
//! Where spellings would share a name, the conventional one keeps it and each other one adds the name
//! of its style: `Audit` and `AuditLower`. Failing that, it adds a digest of its spelling.

use std::collections::BTreeSet;

use super::words::{pascal_case, value_words};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Style {
    Lower,
    Camel,
    Pascal,
    Upper,
    Snake,
    Kebab,
    Mixed,
}

impl Style {
    fn of(spelling: &str) -> Self {
        let has_only = |separator| spelling.chars().all(|c| c.is_ascii_alphanumeric() || Some(c) == separator);
        if !has_only(None) {
            let separated = [('_', Self::Snake), ('-', Self::Kebab)];
            return separated.into_iter().find(|(by, _)| has_only(Some(*by))).map_or(Self::Mixed, |(_, style)| style);
        }
        match spelling.bytes().filter(u8::is_ascii_uppercase).count() {
            0 => Self::Lower,
            2.. if !spelling.bytes().any(|byte| byte.is_ascii_lowercase()) => Self::Upper,
            _ if spelling.as_bytes()[0].is_ascii_uppercase() => Self::Pascal,
            _ => Self::Camel,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Lower => "lower",
            Self::Camel => "camel",
            Self::Pascal => "pascal",
            Self::Upper => "upper",
            Self::Snake => "snake",
            Self::Kebab => "kebab",
            Self::Mixed => "mixed",
        }
    }
}

/// Makes the snake-case `names` of these keys distinct.
pub(super) fn separate_fields(keys: &[&str], names: &mut [String], is_root: bool) {
    let reserved = if is_root { &["unknown_fields", "metadata"][..] } else { &["unknown_fields"] };
    separate(keys, names, reserved, Style::Lower, |name, word| format!("{name}_{word}"));
}

/// Distinct names for an enum's values.
pub(crate) fn variants(values: &[&str]) -> Vec<String> {
    let name = |value: &&str| match pascal_case(&value_words(value)) {
        name if name.as_bytes()[0].is_ascii_digit() => format!("V{name}"),
        name => name,
    };
    let mut names: Vec<_> = values.iter().map(name).collect();
    separate(values, &mut names, &["Other"], Style::Pascal, |name, word| format!("{name}{}", pascal_case(word)));
    names
}

fn separate(
    spellings: &[&str],
    names: &mut [String],
    reserved: &[&str],
    convention: Style,
    join: fn(&str, &str) -> String,
) {
    let mut sorted: Vec<&str> = names.iter().map(String::as_str).collect();
    sorted.extend(reserved);
    sorted.sort_unstable();
    if sorted.windows(2).all(|pair| pair[0] != pair[1]) {
        return;
    }
    let mut ranked: Vec<usize> = (0..names.len()).collect();
    ranked.sort_by_cached_key(|&index| {
        let style = Style::of(spellings[index]);
        (style != convention, style, spellings[index])
    });
    let mut taken: BTreeSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    ranked.retain(|&index| !taken.insert(names[index].clone()));
    for loser in ranked {
        let (name, spelling) = (&names[loser], spellings[loser]);
        let word = if reserved.contains(&name.as_str()) { "value" } else { Style::of(spelling).word() };
        let mut candidate = join(name, word);
        while !taken.insert(candidate.clone()) {
            candidate = join(name, &digest(&[spelling, &candidate]));
        }
        names[loser] = candidate;
    }
}

/// `x` and six hex digits.
pub(super) fn digest(parts: &[&str]) -> String {
    format!("x{:06x}", hash(parts) >> 8)
}

/// The number that stands for a field's name or an enum's value in the checks of `object!`, since no type can hold text.
pub fn text_number(text: &str) -> u32 {
    hash(&[text])
}

/// FNV-1a, since std's hashers may change between releases and names must not.
fn hash(parts: &[&str]) -> u32 {
    let mut hash = 0x811c_9dc5_u32;
    for part in parts {
        for &byte in part.as_bytes().iter().chain(&[0xff]) {
            hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }
    hash
}
