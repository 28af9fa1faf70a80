//! Reading a map's keys, and finding them among a struct's.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Visitor};

/// Reads one key. It gives `None` if the format could not lend the key, which is then in the buffer.
///
/// Structs and maps each have their own copy of this type, since the compiler inlines a function that has one caller.
pub(super) struct KeyReader<'a, const OF_STRUCT: bool>(pub &'a mut String);

impl<'de, const OF_STRUCT: bool> DeserializeSeed<'de> for KeyReader<'_, OF_STRUCT> {
    type Value = Option<&'de str>;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de, const OF_STRUCT: bool> Visitor<'de> for KeyReader<'_, OF_STRUCT> {
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string as a key")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Some(key))
    }

    #[inline(never)]
    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        key.clone_into(self.0);
        Ok(None)
    }
}

/// The index of `key`. The search begins at `start`, just past the last hit, as the server sorts keys as tables do.
#[inline]
pub(super) fn find(keys: &[&str], key: &str, start: usize) -> Option<usize> {
    let mut index = start;
    while index < keys.len() {
        if is_same(keys[index], key) {
            return Some(index);
        }
        index += 1;
    }
    find_out_of_order(keys, key)
}

#[inline(never)]
fn find_out_of_order(keys: &[&str], key: &str) -> Option<usize> {
    keys.iter().position(|known| is_same(known, key))
}

/// `==`, without a call of `memcmp` for keys of a usual length.
#[inline]
fn is_same(one: &str, other: &str) -> bool {
    fn same_ends<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }

    let (one, other) = (one.as_bytes(), other.as_bytes());
    one.len() == other.len()
        && match one.len() {
            4..8 => same_ends::<4>(one, other),
            8..=16 => same_ends::<8>(one, other),
            _ => one == other,
        }
}
