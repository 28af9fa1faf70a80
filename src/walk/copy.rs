//! Copies a Resource into its Patch. Unlike a detour through JSON, this cannot fail.

use super::{JsonEntries, ListSlot, METADATA, Slot, Struct, View, erase};

/// The Patch of a nested struct, with every field that is set.
pub fn into_patch<T: Struct, P: Struct + Default>(value: T) -> P {
    let mut patch = P::default();
    copy_struct(erase::shared(&value), erase::exclusive(&mut patch), None);
    patch
}

/// Gives `target` the JSON that `source` has, without the key `except`. The two must come from one
/// schema, so that they list the same keys in the same order.
pub(crate) fn copy_struct(source: &dyn Struct, target: &mut dyn Struct, except: Option<&str>) {
    let JsonEntries { mut typed, mut untyped, unseen, metadata_extras, .. } = JsonEntries::of(source);
    untyped.extend(unseen);
    let table = target.parts().0;
    if let Some(except) = except {
        typed.retain(|&(index, _)| table.keys[index] != except);
        untyped.retain(|&(key, _)| key != except);
    }
    for &(index, value) in &typed {
        copy(value, target.open(index));
    }
    if source.parts().1.is_untouched() {
        return;
    }
    let Some(unknown) = target.unknown_fields_mut() else { return };
    untyped.extend(metadata_extras.map(|extras| (METADATA, extras)));
    unknown.extend(untyped.into_iter().map(|(key, value)| (key.to_owned(), value.clone())));
    mark_missing(target, |index| typed.iter().all(|&(written, _)| written != index));
}

/// Keeps the required fields that were left out from being written with their defaults.
pub(crate) fn mark_missing(target: &mut dyn Struct, mut is_left_out: impl FnMut(usize) -> bool) {
    let table = target.parts().0;
    for (index, key) in table.required().map(|index| (index, table.keys[index])) {
        if is_left_out(index)
            && let Some(unknown) = target.unknown_fields_mut()
        {
            unknown.set_missing(key);
        }
    }
}

pub(crate) fn copy(value: View<'_>, slot: Slot<'_>) {
    match (value, slot) {
        (View::Bool(value), Slot::Bool(slot)) => *slot = value,
        (View::Integer(value), Slot::I32(slot)) => *slot = value as i32,
        (View::Integer(value), Slot::I64(slot)) => *slot = value,
        (View::Number(value), Slot::Number(slot)) => *slot = value,
        (View::Text(text), Slot::Text(slot)) => *slot = text.to_owned(),
        (View::TypedText(text), Slot::OpenEnum(slot)) => slot.set(text.as_ref()),
        (View::TypedText(text), Slot::DateTime(slot)) => *slot = text.as_ref().into(),
        (View::IntOrString(value), Slot::IntOrString(slot)) => slot.clone_from(value),
        (View::Time(time), Slot::Time(slot)) => *slot = Some(time.clone()),
        (View::Json(json), Slot::Json(slot)) => slot.clone_from(json),
        (View::Replacement(value), Slot::Replacement(slot)) => slot.set_clone(value),
        (View::Struct(source), Slot::Struct(target)) => copy_struct(source, target, None),
        (View::List(source), Slot::List(target)) => {
            for item in source.items() {
                copy_item(item, target);
            }
        }
        (View::Map(source), Slot::Map(target)) => source.each(&mut |key, value| match value.unless_null() {
            Some(value) => copy(value, target.insert(key)),
            None => _ = target.insert_null(key),
        }),
        _ => unreachable!("a Patch differs from its Resource only in what is required"),
    }
}

pub(crate) fn copy_item(item: View<'_>, target: &mut dyn ListSlot) {
    match item.unless_null() {
        Some(item) => copy(item, target.push()),
        None => _ = target.push_null(),
    }
}
