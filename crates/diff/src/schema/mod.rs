//! Changes to what the server accepts and keeps, node by node.

mod canonical;
mod fields;
mod junctors;
mod keywords;
mod placed;
mod rules;
mod values;

use crds_schema::{Crd, Schema, Type, Version};

pub(crate) use self::fields::looks_at;
use self::placed::PlacedSchema;
use crate::recorder::Recorder;
use crate::wording::edit;
use crate::{Breaks, Change, Location, Topic};

pub(crate) fn compare(recorder: &mut Recorder, old: (&Crd, Version), new: (&Crd, Version), location: &Location) {
    let (old_schema, new_schema) = (old.1.schema(), new.1.schema());
    let version = new.1;
    let (old, new) = (PlacedSchema::root(old.0, &old_schema), PlacedSchema::root(new.0, &new_schema));
    Comparison { old, new, version, parent: None, key: None, location, field: ("", location) }.run(recorder);
}

/// The old and the new schema of one path.
struct Comparison<'a> {
    old: PlacedSchema<'a>,
    new: PlacedSchema<'a>,
    /// The new version, whose subresources limit some fields.
    version: Version<'a>,
    parent: Option<&'a Comparison<'a>>,
    /// `None` for a root, a list's items and a map's values.
    key: Option<&'a str>,
    location: &'a Location,
    /// The key and location of the nearest field, which is one field in Rust with all its lists and maps.
    field: (&'a str, &'a Location),
}

impl Comparison<'_> {
    fn run(&self, recorder: &mut Recorder) {
        let (old, new) = (self.old.schema, self.new.schema);
        if old == new {
            return;
        }
        recorder.record_description(old.description, new.description);

        let is_read_by_a_rule = self.is_read_by_a_rule();
        let type_change = values::type_change(self.old, self.new, is_read_by_a_rule);
        let has_new_type = type_change.is_some();
        let is_replaced = type_change.as_ref().is_some_and(|change| change.breaks.stored());
        let (lost_values, gained_values) = values::enum_changes(old, new);
        let merge_change = if is_replaced { None } else { values::merge_change(old, new) };
        let may_alter_types = [type_change, merge_change, lost_values].into_iter().flatten();
        let mut changes = Vec::from_iter(may_alter_types.map(|change| recorder.explain(change, self.field.1)));
        changes.extend(gained_values);
        changes.extend(self.default_change());
        if !has_new_type {
            changes.extend(values::other_fields_change(self.old, self.new));
        }
        changes.extend(
            keywords::changes(old, new, is_read_by_a_rule)
                .chain(junctors::changes(old, new))
                .chain(rules::changes(old, new)),
        );

        // One shape goes by many names, so a struct is known by its keys.
        let keys = Vec::from_iter(new.properties.iter().map(|property| property.key)).join(" ");
        for change in changes {
            recorder.record(change, if keys.is_empty() { self.field.0 } else { &keys }, self.location);
        }
        if !is_replaced {
            self.compare_contents(recorder, has_new_type);
        }
    }

    fn default_change(&self) -> Option<Change> {
        let [old, new] = [self.old, self.new].map(|side| side.schema.default.map(canonical::value));
        let summary = edit("default", old, new)?;
        let is_seen = self.parent.zip(self.key).is_some_and(|(parent, key)| parent.depends_on(key));
        Some(Topic::Default.change(Breaks::stored_if(is_seen), summary))
    }

    /// An untyped schema may describe items and fields too.
    fn compare_contents(&self, recorder: &mut Recorder, has_new_type: bool) {
        let mut below = |old, new, location: Location| {
            Comparison { old, new, parent: Some(self), key: None, location: &location, ..*self }.run(recorder);
        };
        let both_may_be = |ty| self.old.may_be(ty) && self.new.may_be(ty);
        let accepts_any_items = self.new.schema.items.is_none() && self.new.keeps_anything();
        if both_may_be(Type::Array) && !(has_new_type && accepts_any_items) {
            below(self.old.items(), self.new.items(), self.location.items());
        }
        if both_may_be(Type::Object) {
            if let (Some(old), Some(new)) = (self.old.values(), self.new.values()) {
                below(old, new, self.location.values());
            }
            self.compare_fields(recorder, has_new_type);
        }
    }

    /// A rule gets a value as the type and format say, so with another of those it may give another verdict.
    fn is_read_by_a_rule(&self) -> bool {
        self.new.schema.rules().len() > 0 || self.lineage().any(|schema| rules::mention(schema, self.field.0))
    }

    /// This node and those above it, as they are now.
    fn lineage(&self) -> impl Iterator<Item = &Schema<'_>> {
        std::iter::successors(Some(self), |comparison| comparison.parent).map(|comparison| comparison.new.schema)
    }
}
