//! Fills a struct from JSON that this crate has made. Such a read is lenient, and so cannot fail.

use serde::de::DeserializeSeed;
use serde_json::Value;

use super::fill::{Rest, Target, keep};
use super::place::Place;
use super::read::Reader;
use super::{Intent, Struct, Walkable};

/// `json` is an object, as k8s-openapi wrote it.
pub(crate) fn read_leniently<T: Walkable>(json: &Value) -> T {
    let mut value = T::default();
    read(Target::Top(&mut value), json);
    value
}

/// Gives one field a new value, in place of all that the struct held or kept for it.
pub(crate) fn read_field(value: &mut dyn Struct, index: usize, json: &Value) {
    let key = value.parts().0.keys[index];
    value.slot(index, Intent::Clear);
    if let Some(unknown) = value.unknown_fields_mut().filter(|unknown| !unknown.is_untouched()) {
        unknown.remove(key);
        unknown.forget(key);
    }
    let misfit = read(Target::Field(value, index), json).map(|rest| (key.to_owned(), keep(value, index, *rest)));
    if let (Some((key, json)), Some(unknown)) = (misfit, value.unknown_fields_mut()) {
        unknown.insert(key, json);
    }
}

fn read(target: Target<'_>, json: &Value) -> Rest {
    let mut place = Place::ROOT;
    place.lenient = true;
    (&mut Reader { target, place })
        .deserialize(json)
        .expect("a lenient read refuses only another kind, or extreme depth")
}
