//! Recognises Kubernetes' own types, such as a toleration, by the fields of the copies that CRDs embed.

mod table;

pub(crate) use self::table::CoreType;
use self::table::{CORE_TYPES, Sort};
use crate::field_type::{Container, Scalar};
use crate::sites::{Leaf, Site, SiteId, Sites};

/// A copy from a later release may have one new key for this many that are known.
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
    match site.reference {
        // An OpenAPI document says which of the types with these keys is meant.
        Some(reference) => reference.rsplit('.').next() == Some(core.name),
        // Any number of structs have only these keys, and would lose a conversion with their next field.
        None if matches!(core.always, [("name", _)] | [("name", _), ("namespace", _)]) => {
            matches!(site.leaf, Leaf::Struct(schema) if schema.atomic)
                || ["Ref", "Secret", "secret"].iter().any(|word| site.key.contains(word))
        }
        None => true,
    }
}

/// Free-form and replaced fields can hold any sort.
fn holds(field: &Site<'_>, sort: Sort) -> bool {
    let mut containers = field.containers.iter().filter(|it| **it != Container::Nullable);
    let sort = match (containers.next(), sort) {
        (Some(Container::List), Sort::Texts) => Sort::Text,
        (Some(Container::List), Sort::Integers) => Sort::Integer,
        (Some(Container::List), Sort::Objects) => Sort::Object,
        (Some(Container::Map), sort) => return sort == Sort::Object,
        (Some(_), _) => return false,
        (None, sort) => sort,
    };
    if let Some(&inner) = containers.next() {
        return (inner, sort) == (Container::Map, Sort::Object);
    }
    match field.leaf {
        Leaf::Replaced(_) | Leaf::Scalar(Scalar::Json) => true,
        Leaf::Struct(_) | Leaf::Scalar(Scalar::JsonMap) => sort == Sort::Object,
        Leaf::Enum(_) | Leaf::Scalar(Scalar::String | Scalar::DateTime) => matches!(sort, Sort::Text | Sort::IntOrText),
        Leaf::Scalar(Scalar::I32 | Scalar::I64 | Scalar::F64) => matches!(sort, Sort::Integer | Sort::IntOrText),
        Leaf::Scalar(Scalar::IntOrString) => matches!(sort, Sort::Text | Sort::Integer | Sort::IntOrText),
        Leaf::Scalar(Scalar::Bool) => sort == Sort::Bool,
    }
}

fn is_copy(sites: &Sites<'_>, id: SiteId, core: &CoreType) -> bool {
    let fields = &sites[id].children;
    let count = fields.end - fields.start;
    // Nearly every pair ends here, and the macro runs unoptimized.
    if count < core.always.len() || count > 2 * (core.always.len() + core.sometimes.len()) {
        return false;
    }
    if !core.always.iter().all(|(key, _)| sites.child(id, key).is_some()) {
        return false;
    }
    let known = core.always.iter().chain(core.sometimes).filter_map(|&(key, sort)| Some((sites.child(id, key)?, sort)));
    let known: Vec<_> = known.collect();
    // A small type with a name is a reference, and one more key, such as a namespace, makes it another.
    let is_named = core.always.iter().any(|&(key, _)| key == "name");
    let may_be_new = (known.len() / KNOWN_KEYS_FOR_A_NEW_ONE).max(usize::from(!is_named));
    let is_nested_copy = |&(key, name): &(&str, &str)| {
        let field =
            sites.child(id, key).filter(|&field| matches!(sites[field].leaf, Leaf::Struct(_) | Leaf::Replaced(_)));
        let nested = CORE_TYPES.iter().find(|nested| nested.name == name);
        field.zip(nested).is_some_and(|(field, nested)| is_copy(sites, field, nested))
    };
    count - known.len() <= may_be_new
        && known.iter().all(|&(field, sort)| holds(&sites[field], sort))
        && core.nested.iter().all(is_nested_copy)
}
