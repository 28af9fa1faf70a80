//! `Debug` for every generated struct.

use std::fmt::{self, Debug};

use super::{Member, Object, Presence, Sink, View};

/// Prints a struct as `#[derive(Debug)]` would, less the fields that are not set.
pub fn debug(object: &dyn Object, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (table, unknown) = object.parts();
    let mut printer = Printer { output: f.debug_struct(table.name), members: table.members };
    object.show(&mut printer);
    if *unknown != Default::default() {
        printer.output.field("unknown_fields", unknown);
    }
    printer.output.finish()
}

struct Printer<'a, 'b> {
    output: fmt::DebugStruct<'a, 'b>,
    members: &'static [Member],
}

impl<'a> Sink<'a> for Printer<'_, '_> {
    fn field(&mut self, index: usize, value: View<'a>) {
        let member = &self.members[index];
        match member.presence {
            Presence::Required | Presence::Implied => self.output.field(member.name, &value),
            Presence::Optional | Presence::Nullable => self.output.field(member.name, &Some(value)),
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
            View::Word(word) => word.fmt(f),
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
            View::Object(object) => debug(object, f),
            View::Foreign(value) => value.fmt(f),
        }
    }
}
