//! What every message does with other people's text.

/// How many characters must be added, dropped, replaced or swapped with a neighbour to make one name the other.
pub fn slips(written: &str, known: &str) -> usize {
    strsim::osa_distance(written, known)
}

/// The end of a message about an unknown name. Empty unless a known one is a few [`slips`] away, whatever the case.
pub fn did_you_mean<'a>(written: &str, known: impl Iterator<Item = &'a str>) -> String {
    let written = written.to_lowercase();
    let most = (written.len() / 3).clamp(1, 3);
    let similar = known.filter(|name| name.len().abs_diff(written.len()) <= most);
    let nearest = similar.map(|name| (slips(&written, &name.to_lowercase()), name)).min();
    nearest.filter(|(slips, _)| *slips <= most).map(|(_, name)| format!("; did you mean {name:?}?")).unwrap_or_default()
}

/// Whether a character could drive a terminal, break a line, or reorder the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text as one line, with each [unprintable](is_unprintable) character escaped as in Rust.
pub fn printable(text: impl ToString) -> String {
    let shown = |next: char| if is_unprintable(next) { next.escape_default().to_string() } else { next.into() };
    text.to_string().chars().map(shown).collect()
}
