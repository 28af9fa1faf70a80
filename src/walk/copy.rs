//! Copies a Resource into its Patch. Unlike a detour through JSON, this cannot fail.

use super::{ListSlot, Object, Presence, Slot, View, Written};

/// Gives `target` the JSON that `source` has, less the key `except`. The two must come from one schema.
pub(crate) fn copy_object(source: &dyn Object, target: &mut dyn Object, except: Option<&str>) {
    let Written { mut members, mut others } = Written::of(source);
    let table = target.parts().0;
    if let Some(except) = except {
        members.retain(|&(index, _)| table.members[index].key != except);
        others.retain(|&(key, _)| key != except);
    }
    // Twins list the same keys in the same order.
    for &(index, value) in &members {
        copy(value, target.slot(index));
    }
    if source.parts().1.is_untouched() {
        return;
    }
    let Some(unknown) = target.unknown_fields_mut() else { return };
    unknown.extend(others.into_iter().map(|(key, value)| (key.to_owned(), value.clone())));
    mark_missing(target, |index| members.iter().all(|&(written, _)| written != index));
}

/// Keeps the required fields that were left out from being written with their defaults.
pub(crate) fn mark_missing(target: &mut dyn Object, mut is_left_out: impl FnMut(usize) -> bool) {
    for (index, member) in target.parts().0.members.iter().enumerate() {
        if member.presence == Presence::Required
            && is_left_out(index)
            && let Some(unknown) = target.unknown_fields_mut()
        {
            unknown.set_missing(member.key);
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
        (View::Word(word), Slot::Choice(slot)) => slot.set(word.as_ref()),
        (View::Word(word), Slot::DateTime(slot)) => *slot = word.as_ref().into(),
        (View::IntOrString(value), Slot::IntOrString(slot)) => slot.clone_from(value),
        (View::Time(time), Slot::Time(slot)) => *slot = Some(time.clone()),
        (View::Json(json), Slot::Json(slot)) => slot.clone_from(json),
        (View::Foreign(value), Slot::Foreign(slot)) => slot.set_clone(value),
        (View::Object(source), Slot::Object(target)) => copy_object(source, target, None),
        (View::List(source), Slot::List(target)) => {
            for item in source.items() {
                copy_item(item, target);
            }
        }
        (View::Map(source), Slot::Map(target)) => source.each(&mut |key, value| match unless_null(value) {
            Some(value) => copy(value, target.insert(key)),
            None => _ = target.insert_null(key),
        }),
        _ => unreachable!("a Patch differs from its Resource only in what is required"),
    }
}

pub(crate) fn copy_item(item: View<'_>, target: &mut dyn ListSlot) {
    match unless_null(item) {
        Some(item) => copy(item, target.push()),
        None => _ = target.push_null(),
    }
}

pub(crate) fn unless_null(value: View<'_>) -> Option<View<'_>> {
    match value {
        View::Nullable(value) => value.get(),
        value => Some(value),
    }
}
