//! Text as Go's standard library reads it, where Rust's libraries read it differently.

pub(crate) mod mail;
pub(crate) mod net;
pub(crate) mod regex;
pub(crate) mod time;
pub(crate) mod url;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

/// Whether JSON can give a `[]byte` as this text.
pub(crate) fn is_base64(text: &str) -> bool {
    const BASE64: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    BASE64.decode(text.replace(['\r', '\n'], "")).is_ok()
}
