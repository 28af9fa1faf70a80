use std::hash::{Hash, Hasher};

use super::json::{Json, plain_table, with_json};
use crate::walk::{Sink, Struct, View};

/// The byte that begins any value but a text, or ends a list or map. No text has these bytes.
enum Mark {
    Null = 0xf5,
    Bool,
    Number,
    NotFinite,
    List,
    Map,
    End,
}

/// Hashes a struct.
pub fn hash(value: &dyn Struct, hasher: &mut dyn Hasher) {
    hash_json(View::Struct(value), hasher);
}

pub(crate) fn hash_json(value: View<'_>, mut hasher: &mut dyn Hasher) {
    if let View::Struct(value) = value
        && let Some(table) = plain_table(value)
    {
        return enclose(Mark::Map, hasher, |hasher| value.show(&mut FieldHasher { keys: table.keys, hasher }));
    }
    match value {
        View::Text(text) => text.hash(&mut hasher),
        _ => with_json(value, &mut |json| match json {
            Json::Null => (Mark::Null as u8).hash(&mut hasher),
            Json::Bool(value) => (Mark::Bool as u8, value).hash(&mut hasher),
            // The sum makes one of the two zeros.
            Json::Number(number) => {
                (Mark::Number as u8, number.as_f64().map(|float| (float + 0.0).to_bits())).hash(&mut hasher);
            }
            Json::NotFinite(which) => (Mark::NotFinite as u8, which).hash(&mut hasher),
            Json::Text(text) => text.hash(&mut hasher),
            Json::List(list) => enclose(Mark::List, hasher, |hasher| list.items().for_each(|it| hash_json(it, hasher))),
            Json::Map(entries) => enclose(Mark::Map, hasher, |hasher| {
                entries.iter().for_each(|&(key, value)| hash_entry(key, value, hasher));
            }),
        }),
    }
}

fn enclose(mark: Mark, hasher: &mut dyn Hasher, hash_contents: impl FnOnce(&mut dyn Hasher)) {
    hasher.write_u8(mark as u8);
    hash_contents(hasher);
    hasher.write_u8(Mark::End as u8);
}

fn hash_entry(key: &str, value: View<'_>, mut hasher: &mut dyn Hasher) {
    key.hash(&mut hasher);
    hash_json(value, hasher);
}

struct FieldHasher<'h> {
    keys: &'static [&'static str],
    hasher: &'h mut dyn Hasher,
}

impl<'a> Sink<'a> for FieldHasher<'_> {
    fn field(&mut self, index: usize, value: View<'a>) {
        hash_entry(self.keys[index], value, self.hasher);
    }
}
