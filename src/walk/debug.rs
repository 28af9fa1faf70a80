//! `Debug` for every generated struct.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};

use super::{JsonEntries, METADATA, Presence, Sink, Struct, Table, View, erase};

/// Generic, so that generated code is one call.
#[inline]
pub fn debug_struct<T: Struct>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    debug(erase::shared(value), f)
}

/// Prints a struct as `#[derive(Debug)]` would, without the fields that its JSON doesn't hold.
pub(crate) fn debug(value: &dyn Struct, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (table, unknown) = value.parts();
    let (name, names) = table.names();
    let mut printer = Printer { output: f.debug_struct(name), table, names, next: 0 };
    if unknown.is_untouched() {
        value.show(&mut printer);
        return printer.output.finish();
    }
    let JsonEntries { typed, mut untyped, unseen, metadata_extras, .. } = JsonEntries::of(value);
    typed.into_iter().for_each(|(index, value)| printer.field(index, value));
    untyped.extend(unseen.into_iter().chain(metadata_extras.map(|extras| (METADATA, extras))));
    if !untyped.is_empty() {
        printer.output.field("unknown_fields", &BTreeMap::from_iter(untyped));
    }
    printer.output.finish()
}

struct Printer<'a, 'b> {
    output: fmt::DebugStruct<'a, 'b>,
    table: &'static Table,
    /// Those of the fields from the index `next` on.
    names: std::str::SplitAsciiWhitespace<'static>,
    next: usize,
}

impl<'a> Sink<'a> for Printer<'_, '_> {
    fn field(&mut self, index: usize, value: View<'a>) {
        let name = self.names.nth(index - self.next).unwrap_or_default();
        self.next = index + 1;
        match self.table.presence(index) {
            Presence::Required | Presence::Implied => self.output.field(name, &value),
            Presence::Optional | Presence::Expected | Presence::Nullable => self.output.field(name, &Some(value)),
        };
    }
}

impl Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            View::Bool(value) => value.fmt(f),
            View::Integer(value) => value.fmt(f),
            View::Number(value) => value.fmt(f),
            View::Text(text) => text.fmt(f),
            View::TypedText(text) => text.fmt(f),
            View::IntOrString(value) => value.fmt(f),
            View::Time(time) => time.fmt(f),
            View::Json(json) => json.fmt(f),
            View::Nullable(value) => value.get().fmt(f),
            View::List(list) => f.debug_list().entries(list.items()).finish(),
            View::Map(map) => {
                let mut output = f.debug_map();
                map.each(&mut |key, value| _ = output.entry(&key, &value));
                output.finish()
            }
            View::Struct(value) => debug(value, f),
            View::Packed(_) => f.write_str(&serde_json::to_string(self).unwrap_or_default()),
            View::Replacement(value) => value.fmt(f),
        }
    }
}
