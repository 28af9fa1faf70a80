//! Feature `schemars`. A type's structure is found by opening every slot of a default value, so no code
//! is generated per field.

use schemars::Schema;
use serde_json::{Map, Value, json};

use crate::walk::{MapSlot, Presence, Preserved, Slot, Struct, Walkable};
use crate::{DateTime, IntOrString};

crate::__json_schema!(DateTime);
crate::__json_schema!(IntOrString);

const PRESERVE_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";

/// The schema of a type: its wire names, types, required fields and enums.
pub fn json_schema<T: Walkable>() -> Schema {
    into_schema(T::default().open())
}

fn into_schema(slot: Slot<'_>) -> Schema {
    describe(slot, false).try_into().expect("every description is an object")
}

fn describe(slot: Slot<'_>, is_nullable: bool) -> Value {
    let mut schema = match slot {
        Slot::Bool(_) => json!({"type": "boolean"}),
        Slot::I32(_) => json!({"type": "integer", "format": "int32"}),
        Slot::I64(_) => json!({"type": "integer", "format": "int64"}),
        Slot::Number(_) => json!({"type": "number"}),
        Slot::Text(_) | Slot::Constant(_) => json!({"type": "string"}),
        Slot::OpenEnum(choice) => json!({"type": "string", "enum": choice.values()}),
        Slot::DateTime(_) | Slot::Time(_) => json!({"type": "string", "format": "date-time"}),
        Slot::IntOrString(_) => json!({"x-kubernetes-int-or-string": true}),
        Slot::Json(_) | Slot::Replacement(_) | Slot::Unknown(_) | Slot::Packed(_) | Slot::Ignored => {
            json!({PRESERVE_UNKNOWN: true})
        }
        Slot::List(list) => {
            let is_nullable = list.push_null();
            json!({"type": "array", "items": describe(list.push(), is_nullable)})
        }
        Slot::Map(map) => describe_map(map),
        Slot::Struct(object) => describe_object(object),
    };
    if is_nullable {
        allow_null(&mut schema);
    }
    schema
}

fn describe_map(map: &mut dyn MapSlot) -> Value {
    let is_nullable = map.insert_null("");
    match map.insert("") {
        Slot::Json(_) => json!({"type": "object", PRESERVE_UNKNOWN: true}),
        values => json!({"type": "object", "additionalProperties": describe(values, is_nullable)}),
    }
}

fn describe_object(object: &mut dyn Struct) -> Value {
    let table = object.parts().0;
    let mut schema = json!({"type": "object"});
    let mut properties = Map::new();
    if table.traits.header.is_some() {
        // As a field of another object, this is what keeps its metadata from being pruned.
        schema["x-kubernetes-embedded-resource"] = true.into();
        for (key, ty) in [("apiVersion", "string"), ("kind", "string"), ("metadata", "object")] {
            properties.insert(key.to_owned(), json!({"type": ty}));
        }
    }
    for (index, key) in table.field_keys().iter().enumerate() {
        let is_nullable = table.presence(index) == Presence::Nullable;
        properties.entry(*key).or_insert_with(|| describe(object.open(index), is_nullable));
    }
    schema["properties"] = properties.into();
    let required: Vec<_> = table.required().map(|index| table.keys[index]).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    if table.traits.preserves_unknown != Preserved::Nowhere {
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
