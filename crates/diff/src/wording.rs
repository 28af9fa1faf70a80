//! The phrases that summaries are made of.

use std::fmt::Display;

const LONGEST_QUOTE: usize = 100;

/// How a setting's value changed, if it did.
pub(crate) fn edit<T: PartialEq + Display>(setting: &str, old: Option<T>, new: Option<T>) -> Option<String> {
    match (old, new) {
        (Some(old), Some(new)) => (old != new).then(|| format!("{setting} {} -> {}", shortened(old), shortened(new))),
        (None, Some(new)) => Some(format!("new {setting} {}", shortened(new))),
        (Some(old), None) => Some(format!("{setting} {} removed", shortened(old))),
        (None, None) => None,
    }
}

pub(crate) fn shortened(text: impl Display) -> String {
    let text = text.to_string();
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub(crate) fn comma_separated(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `"a", "b"`.
pub(crate) fn quoted(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    comma_separated(texts.into_iter().map(|text| format!("{:?}", text.as_ref())))
}
