//! Recognises Kubernetes' own types, such as a toleration, by the keys of the copies that CRDs embed.

mod table;

use self::table::CORE_TYPES;
pub(crate) use self::table::CoreType;
use crate::sites::{Leaf, Site, SiteId, Sites};

/// For this many keys that a type is known to have, a copy may have one more, from a later release.
const KNOWN_KEYS_FOR_A_NEW_ONE: usize = 4;

/// The names of the types that are recognised.
pub fn core_type_names() -> impl Iterator<Item = &'static str> {
    CORE_TYPES.iter().map(|core| core.name)
}

/// The types that the struct which these sites share is a copy of. Some types have the same keys as each other.
pub(crate) fn of(sites: &Sites<'_>, sharers: &[SiteId]) -> Vec<&'static CoreType> {
    let mut found = Vec::new();
    if !sites[sharers[0]].is_root() {
        for core in CORE_TYPES {
            if is_copy(sites, sharers[0], core) && sharers.iter().any(|&id| may_be(&sites[id], core)) {
                found.push(core);
            }
        }
    }
    found
}

fn may_be(site: &Site<'_>, core: &CoreType) -> bool {
    match (site.reference, core.always) {
        // An OpenAPI document says which of the types with these keys is meant.
        (Some(reference), _) => reference.rsplit('.').next() == Some(core.name),
        // Any number of structs have only these keys, and would lose a conversion with their next field.
        (None, ["name"] | ["name", "namespace"]) => {
            matches!(site.leaf, Leaf::Struct(schema) if schema.atomic)
                || ["Ref", "Secret", "secret"].iter().any(|word| site.key.contains(word))
        }
        (None, _) => true,
    }
}

fn is_copy(sites: &Sites<'_>, id: SiteId, core: &CoreType) -> bool {
    let fields = &sites[id].children;
    let count = fields.end - fields.start;
    // Nearly every pair ends here, and the macro runs unoptimized.
    if count < core.always.len() || count > 2 * (core.always.len() + core.sometimes.len()) {
        return false;
    }
    if !core.always.iter().all(|key| sites.child(id, key).is_some()) {
        return false;
    }
    let known = core.always.len() + core.sometimes.iter().filter(|key| sites.child(id, key).is_some()).count();
    let is_nested_copy = |&(key, name): &(&str, &str)| {
        let field =
            sites.child(id, key).filter(|&field| matches!(sites[field].leaf, Leaf::Struct(_) | Leaf::Replaced(_)));
        let nested = CORE_TYPES.iter().find(|nested| nested.name == name);
        field.zip(nested).is_some_and(|(field, nested)| is_copy(sites, field, nested))
    };
    count - known <= known / KNOWN_KEYS_FOR_A_NEW_ONE && core.nested.iter().all(is_nested_copy)
}
