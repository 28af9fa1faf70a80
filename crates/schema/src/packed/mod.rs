//! Any JSON value as flat strings of tokens, which are far smaller and quicker to build than a `Value`.
//!
//! The macro embeds definitions in this form, and `Compact` keeps `managedFields` in it.

mod pack;
mod unpack;

pub use pack::Packer;

/// How deep a value that is read may nest: twice what serde_json allows, and far less than a 2 MB stack holds.
pub const MAX_DEPTH: u16 = 256;

const LIST: u8 = b'[';
const MAP: u8 = b'{';
const END: u8 = b'}';
/// The next two are followed by a length and that much text.
const TEXT: u8 = b'"';
/// A number, a boolean or null, as JSON.
const OTHER: u8 = b'=';
/// Followed by the offset of a value in [`Tokens::apart`], which is written as a length is.
const APART: u8 = b'@';

/// A length is digits of six bits, the lowest first, so that each is ASCII. The last lacks this bit.
const MORE_DIGITS: u8 = 0x40;

/// One packed value. It serializes as that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tokens<'a> {
    /// The value, without the parts that are set apart.
    pub main: &'a str,
    /// Those parts. Values that differ only in them, and not in their lengths, have an equal `main`.
    pub apart: &'a str,
}
