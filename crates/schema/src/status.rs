//! The parts of a status that several controllers write to, by Kubernetes' conventions.

use crate::{ListType, Schema};

/// The key of a list of conditions.
pub const CONDITIONS: &str = "conditions";

/// The key of the generation that a condition, or a whole status, was worked out from.
pub const OBSERVED_GENERATION: &str = "observedGeneration";

/// For the key of a list that controllers share, the field that tells one controller's items from another's.
pub fn writer_key(list: &str) -> Option<&'static str> {
    match list {
        CONDITIONS => Some("type"),
        // Gateway API's routes and policies.
        "parents" | "ancestors" => Some("controllerName"),
        _ => None,
    }
}

impl Schema<'_> {
    /// Whether one manager's apply to this object can replace what another has reported in it. It can where a shared list
    /// has no keys, and where all conditions have one generation.
    pub fn has_shared_reports(&self) -> bool {
        let is_shared = |key: &str, list: &Schema<'_>| {
            let Some(item) = list.items.as_deref().filter(|_| writer_key(key).is_some()) else { return false };
            let has_generation = |object: &Schema<'_>| object.property(OBSERVED_GENERATION).is_some();
            !matches!(list.list_type, ListType::Map(_)) || (has_generation(self) && !has_generation(item))
        };
        let is_free_form = |key: &str, field: &Schema<'_>| writer_key(key).is_some() && field.preserves_unknown;
        self.properties.iter().any(|it| {
            is_shared(it.key, &it.schema) || is_free_form(it.key, &it.schema) || it.schema.has_shared_reports()
        }) || (self.preserves_unknown && self.property(CONDITIONS).is_none())
    }
}
