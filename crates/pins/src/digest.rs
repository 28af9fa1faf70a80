use std::fmt;
use std::str::FromStr;

use sha2::{Digest as _, Sha256};

use crate::Invalid;

/// A SHA-256 digest, as `sha256sum` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Digest(Box<str>);

impl Digest {
    /// The digest of exactly these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect())
    }

    /// Whether these are the digested bytes, allowing for git's conversion of line ends.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        Self::of_each_line_end(bytes).any(|digest| digest == *self)
    }

    /// The digest of the bytes as they are, then with LF, then with CRLF.
    fn of_each_line_end(bytes: &[u8]) -> impl Iterator<Item = Self> {
        let converted = ["\n", "\r\n"].into_iter().filter_map(|end| {
            let text = str::from_utf8(bytes).ok()?.replace("\r\n", "\n").replace('\n', end);
            Some(Self::of(text.as_bytes()))
        });
        std::iter::once(Self::of(bytes)).chain(converted)
    }
}

impl FromStr for Digest {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        if text.len() != 64 || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(Invalid::new("a SHA-256 digest is 64 hexadecimal digits"));
        }
        Ok(Self(text.to_ascii_lowercase().into()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
