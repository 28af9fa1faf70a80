//! The bounds that the server installs, and by which it then refuses every number.

use crds_schema::Schema;

use super::Faults;
use crate::openapi::{NumberRange, unsatisfiable_bounds};
use crate::path::Path;
use crate::release::Release;
use crate::violation::{Reason, Violation};

/// The parts of junctors have no type, and so no range.
pub(super) fn check(schema: &Schema, release: &Release, path: &Path, faults: &mut Faults) {
    if let Some(range) = NumberRange::of(schema) {
        for (keyword, message) in unsatisfiable_bounds(range, &schema.bounds(), release) {
            faults.0.push(Violation::new(&path.field(keyword), Reason::Unsatisfiable, message));
        }
    }
    for property in &schema.properties {
        check(&property.schema, release, &path.field("properties").key(property.key), faults);
    }
    for (keyword, part) in [("items", schema.items.as_deref()), ("additionalProperties", schema.additional.schema())] {
        part.inspect(|part| check(part, release, &path.field(keyword), faults));
    }
}
