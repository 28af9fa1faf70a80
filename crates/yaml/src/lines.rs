//! Finds the line on which a value stands, for messages.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, EnumAccess, IgnoredAny, MapAccess, SeqAccess, VariantAccess, Visitor};

use crate::scalar::offset_in;

/// The lines of one document's values.
#[derive(Debug)]
pub struct Lines {
    root: Node,
    first_line: usize,
    line_ends: Vec<usize>,
}

/// Only text has a known offset, so a container starts where its first key or string does.
#[derive(Debug, Default)]
struct Node {
    offset: Option<usize>,
    entries: BTreeMap<String, Node>,
    items: Vec<Node>,
}

impl Lines {
    pub(crate) fn of(text: &str, first_line: usize) -> Self {
        let root = Locator(text).deserialize(serde_yaml::Deserializer::from_str(text)).unwrap_or_default();
        Self { root, first_line, line_ends: line_ends(text).collect() }
    }

    /// The position of the whole document.
    pub fn root(&self) -> Position<'_> {
        Position { lines: self, node: Some(&self.root), offset: self.root.offset.unwrap_or(0) }
    }
}

/// The offset of each line's last byte. A line ends with LF, CRLF or CR.
pub(crate) fn line_ends(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices(['\n', '\r']).map(|(at, _)| at).filter(|&at| !text[at..].starts_with("\r\n"))
}

/// Where a value stands or, if the document lacks it, the nearest one above it.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    lines: &'a Lines,
    node: Option<&'a Node>,
    offset: usize,
}

impl<'a> Position<'a> {
    /// The position of a map's entry.
    pub fn entry(self, key: &str) -> Self {
        self.enter(self.node.and_then(|node| node.entries.get(key)))
    }

    /// The position of a list's item.
    pub fn item(self, index: usize) -> Self {
        self.enter(self.node.and_then(|node| node.items.get(index)))
    }

    /// The line of the file, counted from 1.
    pub fn line(self) -> usize {
        self.lines.first_line + self.lines.line_ends.partition_point(|&end| end < self.offset)
    }

    fn enter(self, node: Option<&'a Node>) -> Self {
        Self { node, offset: node.and_then(|node| node.offset).unwrap_or(self.offset), ..self }
    }
}

#[derive(Clone, Copy)]
struct Locator<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Locator<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Locator<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    visit_other_scalars!(Node::default());

    fn visit_enum<A: EnumAccess<'de>>(self, tagged: A) -> Result<Node, A::Error> {
        tagged.variant::<IgnoredAny>()?.1.newtype_variant_seed(self)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node { offset: offset_in(self.0, text), ..Node::default() })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Node, A::Error> {
        let mut list = Node::default();
        while let Some(item) = source.next_element_seed(self)? {
            list.offset = list.offset.or(item.offset);
            list.items.push(item);
        }
        Ok(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Node, A::Error> {
        let mut map = Node::default();
        while let Some(Key(key)) = source.next_key()? {
            let mut value = source.next_value_seed(self)?;
            value.offset = offset_in(self.0, &key).or(value.offset);
            map.offset = map.offset.or(value.offset);
            map.entries.insert(key.into_owned(), value);
        }
        Ok(map)
    }
}

/// Serde's own `Cow` never borrows.
struct Key<'de>(std::borrow::Cow<'de, str>);

impl<'de> serde::Deserialize<'de> for Key<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Key("".into()))
    }
}

impl<'de> Visitor<'de> for Key<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self, E> {
        Ok(Key(key.into()))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self, E> {
        Ok(Key(key.to_owned().into()))
    }
}
