use std::cell::Cell;

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::{APART, END, LIST, MAP, MORE_DIGITS, TEXT, Tokens};

struct Unpacker<'a> {
    unwritten: Cell<&'a str>,
    apart: &'a str,
}

impl<'a> Unpacker<'a> {
    #[inline]
    fn take(&self, length: usize) -> &'a str {
        let (taken, rest) = self.unwritten.get().split_at(length);
        self.unwritten.set(rest);
        taken
    }

    #[inline]
    fn token(&self) -> u8 {
        self.take(1).as_bytes()[0]
    }

    #[inline]
    fn text(&self) -> &'a str {
        self.take(self.length())
    }

    #[inline]
    fn length(&self) -> usize {
        let (mut length, mut shift) = (0, 0);
        loop {
            let digit = self.token();
            length |= usize::from(digit & !MORE_DIGITS) << shift;
            if digit & MORE_DIGITS == 0 {
                return length;
            }
            shift += 6;
        }
    }

    #[inline]
    fn value(&self) -> Packed<'_, 'a> {
        Packed { start: self.unwritten.get(), rest: self }
    }

    /// Moves past the next value, also if `write` ignores it, as a serializer that redacts does.
    #[inline]
    fn pass_value<R>(&self, write: impl FnOnce(&Packed<'_, 'a>) -> R) -> R {
        let value = self.value();
        let result = write(&value);
        if self.unwritten.get().len() == value.start.len() {
            _ = serde_json::to_value(value);
        }
        result
    }

    /// Whether the list or map at hand goes on. Its end is used up.
    #[inline]
    fn has_more(&self) -> bool {
        self.unwritten.get().as_bytes()[0] != END || self.token() != END
    }
}

/// One value among the tokens. A serializer may go over it twice, so it knows where it begins.
struct Packed<'b, 'a> {
    start: &'a str,
    rest: &'b Unpacker<'a>,
}

impl Serialize for Tokens<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Unpacker { unwritten: Cell::new(self.main), apart: self.apart }.value().serialize(serializer)
    }
}

impl Serialize for Packed<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let unpacker = self.rest;
        unpacker.unwritten.set(self.start);
        match unpacker.token() {
            MAP => {
                let mut map = serializer.serialize_map(None)?;
                while unpacker.has_more() {
                    unpacker.token();
                    map.serialize_key(unpacker.text())?;
                    unpacker.pass_value(|value| map.serialize_value(value))?;
                }
                map.end()
            }
            LIST => {
                let mut list = serializer.serialize_seq(None)?;
                while unpacker.has_more() {
                    unpacker.pass_value(|item| list.serialize_element(item))?;
                }
                list.end()
            }
            APART => Tokens { main: &unpacker.apart[unpacker.length()..], apart: unpacker.apart }.serialize(serializer),
            TEXT => serializer.serialize_str(unpacker.text()),
            _ => unpacker.text().parse::<Value>().map_err(Error::custom)?.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::packed::Packer;

    #[test]
    fn a_value_that_is_ignored_is_passed() {
        let mut packer = Packer::default();
        let tokens = packer.pack(&json!([{"f:spec": {}}, "next"]));
        let unpacker = Unpacker { unwritten: Cell::new(tokens.main), apart: tokens.apart };
        assert_eq!(unpacker.token(), LIST);
        unpacker.pass_value(|_| ());
        assert_eq!(unpacker.pass_value(|item| json!(item)), "next");
    }
}
