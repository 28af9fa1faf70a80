//! A generated type as a field of another CRD. Its structure is found by opening every slot of a default value, so no code is
//! generated per field, and its descriptions come from the embedded definition.

#[cfg(feature = "schemars")]
mod whole;

use crds_schema::Schema;
use serde_json::{Map, Value, json};
#[cfg(feature = "schemars")]
pub use whole::whole_schema;

use crate::CustomResource;
use crate::walk::{MapSlot, Presence, Preserved, Slot, Struct, Walkable};
#[cfg(feature = "schemars")]
use crate::{
    Condition, ConditionPatch, ConditionStatus, DateTime, IntOrString, LabelSelector, LabelSelectorRequirement,
};

crate::__feature_schemars! {
    DateTime [] IntOrString [] Condition [] ConditionPatch [] ConditionStatus [] LabelSelector [] LabelSelectorRequirement []
}

const PRESERVE_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";

/// The schema of a type: its wire names, types, required fields and enums, and the descriptions that `origin` has.
pub fn json_schema<T: Walkable>(origin: Option<&Schema<'_>>) -> Value {
    describe(T::default().open(), false, origin)
}

/// The node that a type of `K` was generated from. `path` has the key of each field on the way, with a line break before it.
pub fn origin<K: CustomResource>(path: &str) -> Option<&'static Schema<'static>> {
    path.split('\n').skip(1).try_fold(K::definition().schema(K::VERSION), |parent, key| {
        let field = &parent.property(key)?.schema;
        std::iter::successors(Some(field), |outer| contents(outer).filter(|_| outer.properties.is_empty())).last()
    })
}

/// The schema of a list's items or a map's values.
fn contents<'a, 'b>(container: &'a Schema<'b>) -> Option<&'a Schema<'b>> {
    container.items.as_deref().or(container.additional.schema())
}

fn describe(slot: Slot<'_>, is_nullable: bool, origin: Option<&Schema<'_>>) -> Value {
    let mut schema = match slot {
        Slot::Bool(_) => json!({"type": "boolean"}),
        Slot::I32(_) => json!({"type": "integer", "format": "int32"}),
        Slot::I64(_) => json!({"type": "integer", "format": "int64"}),
        Slot::Number(_) => json!({"type": "number"}),
        Slot::Text(_) | Slot::Constant(_) => json!({"type": "string"}),
        Slot::OpenEnum(choice) => json!({"type": "string", "enum": choice.values()}),
        // kopium has a plain string here too.
        Slot::DateTime(_) if origin.is_some() => json!({"type": "string"}),
        Slot::DateTime(_) | Slot::Time(_) => json!({"type": "string", "format": "date-time"}),
        Slot::IntOrString(_) => json!({"x-kubernetes-int-or-string": true}),
        Slot::Json(_) | Slot::Replacement(_) | Slot::Unknown(_) | Slot::Packed(_) | Slot::Ignored => {
            json!({PRESERVE_UNKNOWN: true})
        }
        Slot::List(list) => {
            let is_nullable = list.push_null();
            container("array", "items", describe_contents(list.push(), is_nullable, origin.and_then(contents)))
        }
        Slot::Map(map) => describe_map(map, origin.and_then(contents)),
        Slot::Struct(object) => describe_object(object, origin),
    };
    if let Some(origin) = origin.filter(|origin| !origin.description.is_empty()) {
        schema["description"] = origin.description.into();
    }
    if is_nullable {
        allow_null(&mut schema);
    }
    schema
}

/// `json!` would copy the contents, once for each list or map around them.
fn container(ty: &str, keyword: &str, contents: Value) -> Value {
    Value::from_iter([("type", ty.into()), (keyword, contents)])
}

/// kopium has plain strings in a list or map of an enum, and a CRD that moves from its types must refuse nothing new.
fn describe_contents(slot: Slot<'_>, is_nullable: bool, origin: Option<&Schema<'_>>) -> Value {
    let mut schema = describe(slot, is_nullable, origin);
    schema.as_object_mut().map(|keywords| keywords.remove("enum"));
    schema
}

fn describe_map(map: &mut dyn MapSlot, origin: Option<&Schema<'_>>) -> Value {
    let is_nullable = map.insert_null("");
    match map.insert("") {
        Slot::Json(_) => json!({"type": "object", PRESERVE_UNKNOWN: true}),
        values => container("object", "additionalProperties", describe_contents(values, is_nullable, origin)),
    }
}

fn describe_object(object: &mut dyn Struct, origin: Option<&Schema<'_>>) -> Value {
    let table = object.parts().0;
    let mut schema = json!({"type": "object"});
    let mut properties = Map::new();
    if table.flags.header.is_some() {
        // As a field of another object, this is what keeps its metadata from being pruned.
        schema["x-kubernetes-embedded-resource"] = true.into();
        for (key, ty) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
            properties.insert(key.to_owned(), json!({"type": ty}));
        }
    }
    for (index, key) in table.field_keys().iter().enumerate() {
        // Any `Option` takes a null, as in a derived schema.
        let is_nullable = matches!(table.presence(index), Presence::Optional | Presence::Expected | Presence::Nullable);
        let origin = origin.and_then(|origin| origin.property(key)).map(|property| &property.schema);
        properties.entry(*key).or_insert_with(|| describe(object.open(index), is_nullable, origin));
    }
    schema["properties"] = properties.into();
    let required: Vec<_> =
        table.required().map(|index| table.keys[index]).filter(|key| !table.flags.may_lack(key)).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    if table.flags.preserves_unknown != Preserved::Nowhere {
        schema[PRESERVE_UNKNOWN] = true.into();
    }
    schema
}

/// In JSON Schema's way where there is a type, which kube turns into OpenAPI's `nullable`.
fn allow_null(schema: &mut Value) {
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.push(Value::Null);
    }
    match schema.get_mut("type") {
        Some(ty) => *ty = json!([ty, "null"]),
        None => schema["nullable"] = true.into(),
    }
}
