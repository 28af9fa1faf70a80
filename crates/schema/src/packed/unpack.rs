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
        let tokens = self.rest;
        tokens.unwritten.set(self.start);
        match tokens.token() {
            MAP => {
                let mut map = serializer.serialize_map(None)?;
                while tokens.has_more() {
                    tokens.token();
                    map.serialize_key(tokens.text())?;
                    map.serialize_value(&tokens.value())?;
                }
                map.end()
            }
            LIST => {
                let mut list = serializer.serialize_seq(None)?;
                while tokens.has_more() {
                    list.serialize_element(&tokens.value())?;
                }
                list.end()
            }
            APART => Tokens { main: &tokens.apart[tokens.length()..], apart: tokens.apart }.serialize(serializer),
            TEXT => serializer.serialize_str(tokens.text()),
            _ => tokens.text().parse::<Value>().map_err(Error::custom)?.serialize(serializer),
        }
    }
}
