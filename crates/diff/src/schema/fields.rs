//! Which fields an object has, and which of them it must have.

use std::collections::BTreeSet;

use crds_schema::{ListType, Schema, Size};

use super::placed::PlacedSchema;
use super::values::ValueType;
use super::{Comparison, junctors, rules};
use crate::recorder::Recorder;
use crate::versions::scale_paths;
use crate::{Breaks, Change, Topic};

/// What one side says of one key.
#[derive(Clone, Copy)]
struct Declaration<'a> {
    node: Option<PlacedSchema<'a>>,
    is_required: bool,
}

impl Declaration<'_> {
    fn has_default(self) -> bool {
        self.node.is_some_and(|node| node.schema.default.is_some())
    }

    fn must_be_sent(self) -> bool {
        self.is_required && !self.has_default()
    }
}

impl Comparison<'_> {
    pub(super) fn compare_fields(&self, recorder: &mut Recorder, has_new_type: bool) {
        let sides = [self.old, self.new].map(|node| (node, BTreeSet::from_iter(node.schema.required())));
        // `required` may name a key that has no schema, as in a map.
        let keys = sides.iter().flat_map(|(node, required)| {
            node.schema.properties.iter().map(|property| property.key).chain(required.iter().copied())
        });
        for key in BTreeSet::from_iter(keys) {
            let [old, new] = sides
                .each_ref()
                .map(|(node, required)| Declaration { node: node.field(key), is_required: required.contains(key) });
            let location = &self.location.field(key);
            if let (Some(old), Some(new)) = (old.node, new.node) {
                Comparison { old, new, parent: Some(self), key: Some(key), location, field: (key, location), ..*self }
                    .run(recorder);
            }
            let Some(change) = self.field_change(key, old, new) else { continue };
            // The new type already says that the fields are no longer declared.
            if has_new_type && new.node.is_none() && !change.breaks.stored() {
                continue;
            }
            let change = recorder.explain(change, location);
            recorder.record(change, key, location);
        }
    }

    fn field_change(&self, key: &str, old: Declaration, new: Declaration) -> Option<Change> {
        // The server takes a subresource's status out of a new object after it has filled in defaults.
        let is_taken_out = self.parent.is_none() && key == "status" && self.version.has_status_subresource();
        let is_now_needed =
            (new.must_be_sent() && !old.must_be_sent()) || (is_taken_out && new.is_required && !old.is_required);
        let is_default_seen = || (old.has_default() || new.has_default()) && self.depends_on(key);
        let (topic, may_not_fit, summary) = match (old.node, new.node) {
            (Some(_), None) => (Topic::Field, !self.new.keeps_anything() || is_default_seen(), "field removed".into()),
            (None, Some(node)) => {
                let adjective = if new.must_be_sent() { "required " } else { "" };
                let summary = format!("new {adjective}field ({})", ValueType::of(node.schema));
                // Where any value was kept under that key, a stored one may not fit.
                (Topic::Field, self.old.keeps_something() || is_default_seen(), summary)
            }
            _ if old.is_required && !new.is_required => (Topic::Required, false, "now optional".into()),
            _ if new.is_required && !old.is_required => (Topic::Required, false, "now required".into()),
            _ if is_now_needed => (Topic::Required, false, "must now be set, since it lost its default".into()),
            _ => return None,
        };
        Some(topic.change(Breaks::stored_if(may_not_fit || is_now_needed), summary))
    }

    /// Whether a constraint here or above can tell if this field is set, or to what. Then its default can
    /// decide whether an object is valid.
    pub(super) fn depends_on(&self, key: &str) -> bool {
        let mut scale_paths = self.version.scale().into_iter().flat_map(scale_paths);
        scale_paths.any(|path| path.split('.').any(|step| step == key))
            || self.lineage().enumerate().any(|(height, schema)| looks_at(schema, key, height == 0))
    }
}

/// Whether the schema's own constraints can see a field of this key, which is its own or lies further down.
pub(crate) fn looks_at(schema: &Schema, key: &str, is_own: bool) -> bool {
    let compares_items = match &schema.list_type {
        ListType::Atomic => schema.unique_items(),
        ListType::Set => true,
        ListType::Map(keys) => keys.iter().any(|list_key| list_key == key),
    };
    compares_items
        || !schema.choices.is_empty()
        || (is_own && schema.property_count() != Size::default())
        || junctors::of(schema).iter().next().is_some()
        || rules::mention(schema, key)
}
