//! Copies the owned parts of a Resource into its Patch.
//!
//! Where the tree names parts, it is followed even against the schema, which may be older than the
//! server's. The schema decides only what a leaf stands for.

use std::collections::HashMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ManagedFieldsEntry;
use serde_json::{Map, Value};

use super::ExtractError;
use super::items::take_owned;
use super::merging::Merging;
use super::owned::{Fields, Items, Owned, Parts};
use super::rounded::Rounded;
use crate::walk::{
    JsonEntries, ListSlot, ListView, METADATA, MapSlot, MapView, Replacement, Slot, Struct, View, copy, copy_item,
    mark_missing,
};

type Outcome = Result<(), ExtractError>;

pub(super) struct Selector<'a> {
    /// The entries of every manager.
    entries: &'a [ManagedFieldsEntry],
    /// The steps down to the value at hand.
    path: Vec<&'a str>,
}

impl<'a> Selector<'a> {
    pub fn new(entries: &'a [ManagedFieldsEntry]) -> Self {
        Self { entries, path: Vec::new() }
    }

    fn select(&mut self, owned: &mut Owned<'a>, merging: Merging, value: View<'_>, slot: Slot<'_>) -> Outcome {
        if let View::Replacement(source) = value
            && let Slot::Replacement(target) = slot
        {
            return self.replacement(owned, merging, source, target);
        }
        if self.is_whole(owned, merging, value) {
            copy(value, slot);
            return Ok(());
        }
        self.path.push(owned.step);
        self.parts(&mut owned.parts, merging, value, slot).map_err(|error| error.under(owned.step))?;
        self.path.pop();
        Ok(())
    }

    fn is_whole(&self, owned: &Owned<'_>, merging: Merging, value: View<'_>) -> bool {
        let is_map = match value {
            View::Struct(_) | View::Map(_) | View::Json(Value::Object(_)) => true,
            View::List(_) | View::Json(Value::Array(_)) => false,
            View::Json(Value::Null) => return true,
            _ => return matches!(owned.parts, Parts::Leaf),
        };
        matches!(owned.parts, Parts::Leaf)
            && !merging.is_granular(is_map).unwrap_or_else(|| self.has_owned_parts(owned.step))
    }

    /// Without a schema, only another manager's entry can show that a value is granular. Failing that it
    /// is taken whole, which may claim a default but never deletes a field.
    fn has_owned_parts(&self, step: &str) -> bool {
        self.entries.iter().filter_map(|entry| entry.fields_v1.as_ref()).any(|tree| {
            let node = self.path.iter().chain([&step]).try_fold(&tree.0, |node, step| node.get(step));
            node.and_then(Value::as_object).is_some_and(|children| children.keys().any(|key| key != "."))
        })
    }

    pub fn parts(&mut self, parts: &mut Parts<'a>, merging: Merging, value: View<'_>, slot: Slot<'_>) -> Outcome {
        match (parts, value, slot) {
            (parts, View::Json(Value::Object(source)), Slot::Json(target)) => {
                let mut map = Map::new();
                self.parts(parts, merging, View::Map(source), Slot::Map(&mut map))?;
                *target = Value::Object(map);
            }
            (parts, View::Json(Value::Array(source)), Slot::Json(target)) => {
                let mut list = Vec::new();
                self.parts(parts, merging, View::List(source), Slot::List(&mut list))?;
                *target = Value::Array(list);
            }
            (Parts::Leaf, _, Slot::Struct(target)) => mark_missing(target, |_| true),
            (Parts::Leaf, ..) => {}
            (Parts::Fields(fields), View::Struct(source), Slot::Struct(target)) => {
                self.structure(fields, merging, source, target)?;
            }
            (Parts::Fields(fields), View::Map(source), Slot::Map(target)) => {
                self.map(fields, merging, source, target)?
            }
            (Parts::Items(items), View::List(source), Slot::List(target)) => {
                self.items(items, merging, source, target)?
            }
            (Parts::Values(values), View::List(source), Slot::List(target)) => select_values(values, source, target)?,
            _ => return Err(ExtractError::malformed("the object has a value of another type here")),
        }
        Ok(())
    }

    fn structure(
        &mut self,
        fields: &mut Fields<'a>,
        merging: Merging,
        source: &dyn Struct,
        target: &mut dyn Struct,
    ) -> Outcome {
        let JsonEntries { typed, untyped, unseen, metadata_extras, .. } = JsonEntries::of(source);
        let table = source.parts().0;
        for &(index, value) in &typed {
            let name = table.keys[index];
            if let Some(owned) = fields.get_mut(name) {
                self.select(owned, merging.field(name), value, target.open(index))?;
            }
        }
        for (name, value) in untyped.into_iter().chain(unseen) {
            if let Some(owned) = fields.get_mut(name)
                && let Some(unknown) = target.unknown_fields_mut()
            {
                self.select(owned, merging.field(name), View::Json(value), MapSlot::insert(&mut **unknown, name))?;
            }
        }
        if let (Some(extras), Some(owned)) = (metadata_extras, fields.get_mut(METADATA)) {
            // Those of its owners stay with them, whichever of the owners are taken.
            let mut taken = extras.as_object().cloned().unwrap_or_default();
            taken.retain(|key, _| owned.parts.names(key));
            if let Some(unknown) = target.unknown_fields_mut().filter(|_| !taken.is_empty()) {
                unknown.insert(METADATA.to_owned(), taken.into());
            }
        }
        mark_missing(target, |index| {
            fields.get_mut(table.keys[index]).is_none() || typed.iter().all(|&(set, _)| set != index)
        });
        Ok(())
    }

    fn map(
        &mut self,
        fields: &mut Fields<'a>,
        merging: Merging,
        source: &dyn MapView,
        target: &mut dyn MapSlot,
    ) -> Outcome {
        let mut outcome = Ok(());
        source.each(&mut |name, value| {
            let Some(owned) = fields.get_mut(name).filter(|_| outcome.is_ok()) else { return };
            match value.unless_null() {
                Some(value) => outcome = self.select(owned, merging.field(name), value, target.insert(name)),
                None => _ = target.insert_null(name),
            }
        });
        outcome
    }

    fn items(
        &mut self,
        items: &mut Items<'a>,
        merging: Merging,
        source: &dyn ListView,
        target: &mut dyn ListSlot,
    ) -> Outcome {
        let mut owned = take_owned(items, merging, source)?;
        owned.iter_mut().try_for_each(|(item, owned)| {
            self.select(owned, merging.item(), *item, target.push())?;
            owned.parts.expect_no_items().map_err(|error| error.under(owned.step))
        })
    }

    fn replacement(
        &mut self,
        owned: &mut Owned<'a>,
        merging: Merging,
        source: &dyn Replacement,
        target: &mut dyn Replacement,
    ) -> Outcome {
        let step = owned.step;
        let indivisible = || ExtractError::Indivisible { path: vec![step.to_owned()] };
        let json = source.to_json().map_err(|_| indivisible())?;
        let mut part = Value::Null;
        self.select(owned, merging, View::Json(&json), Slot::Json(&mut part))?;
        // A type that fills in what is missing would claim, and overwrite, other managers' fields.
        match target.set_json(&part).and_then(|()| target.to_json()) {
            Ok(written) if written == part => Ok(()),
            _ => Err(indivisible()),
        }
    }
}

fn select_values(values: &mut HashMap<Value, &str>, source: &dyn ListView, target: &mut dyn ListSlot) -> Outcome {
    let mut rounded = Rounded::default();
    for item in source.items() {
        if rounded.take(&[item.to_json()], |recorded| values.remove(&recorded[0]))?.is_some() {
            copy_item(item, target);
        }
    }
    Ok(())
}
