//! Kubernetes' kinds of names.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Name {
    /// RFC 1123.
    Label,
    /// RFC 1035: a label that starts with a letter.
    AlphabeticLabel,
    /// Such a label in either case.
    Kind,
    Subdomain,
    /// The key of a label, or a finalizer.
    Qualified,
    LabelValue,
    PathSegment,
}

impl Name {
    pub fn accepts(self, text: &str) -> bool {
        text.len() <= self.max_bytes() && self.is_well_formed(text)
    }

    pub fn max_bytes(self) -> usize {
        match self {
            Self::Label | Self::AlphabeticLabel | Self::LabelValue => 63,
            Self::Subdomain => 253,
            Self::Kind | Self::Qualified | Self::PathSegment => usize::MAX,
        }
    }

    /// Whether `text` is right but for `max_bytes`.
    pub fn is_well_formed(self, text: &str) -> bool {
        let is_label_word = |text: &str| !text.is_empty() && Self::LabelValue.accepts(text);
        match self {
            Self::Label => is_dns_word(text),
            Self::AlphabeticLabel => is_dns_word(text) && text.starts_with(|c: char| c.is_ascii_lowercase()),
            Self::Kind => Self::AlphabeticLabel.accepts(&text.to_lowercase()),
            Self::Subdomain => text.split('.').all(is_dns_word),
            Self::Qualified => match text.split_once('/') {
                Some((prefix, name)) => Self::Subdomain.accepts(prefix) && is_label_word(name),
                None => is_label_word(text),
            },
            Self::LabelValue => text.is_empty() || is_word(text, u8::is_ascii_alphanumeric, b"-_."),
            Self::PathSegment => !matches!(text, "." | "..") && self.accepts_prefix(text),
        }
    }

    /// Whether `text` can be the start of such a name, as a `generateName` is.
    pub fn accepts_prefix(self, text: &str) -> bool {
        if self == Self::PathSegment { !text.contains(['/', '%']) } else { self.accepts(&Self::completed(text)) }
    }

    /// To judge a prefix, the server puts one letter in place of a final dash and of the byte before it.
    pub fn completed(prefix: &str) -> Cow<'_, str> {
        let rest = prefix.strip_suffix('-').and_then(|rest| rest.get(..rest.len().checked_sub(1)?));
        rest.map_or(prefix.into(), |rest| format!("{rest}a").into())
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Label => "lower-case letters, digits and '-' (63 at most), with a letter or digit at each end",
            Self::AlphabeticLabel => {
                "lower-case letters, digits and '-' (63 at most), starting with a letter and not ending with '-'"
            }
            Self::Kind => "letters, digits and '-' (63 at most), starting with a letter and not ending with '-'",
            Self::Subdomain => {
                "lower-case letters, digits, '-' and '.' (253 at most), with a letter or digit at each end and \
                 beside each '.'"
            }
            Self::Qualified => {
                "an optional DNS subdomain and '/', then letters, digits, '-', '_' and '.' (63 at most), with a \
                 letter or digit at each end"
            }
            Self::LabelValue => "letters, digits, '-', '_' and '.' (63 at most), with a letter or digit at each end",
            Self::PathSegment => "neither '.' nor '..', and without '/' or '%'",
        }
    }
}

fn is_dns_word(text: &str) -> bool {
    is_word(text, |byte| byte.is_ascii_lowercase() || byte.is_ascii_digit(), b"-")
}

fn is_word(text: &str, is_letter: fn(&u8) -> bool, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(is_letter)
        && bytes.last().is_some_and(is_letter)
        && bytes.iter().all(|byte| is_letter(byte) || inner.contains(byte))
}
