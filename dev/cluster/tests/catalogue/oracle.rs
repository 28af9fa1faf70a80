//! What a manager must get back, worked out from its patch and the raw schema. Unlike `extract`, this
//! never looks at `managedFields`.

use serde_json::{Map, Value, json};

/// A place in a schema.
#[derive(Clone, Copy)]
pub enum Node<'a> {
    Root(&'a Value),
    Metadata,
    Finalizers,
    /// Null in free-form data.
    Plain(&'a Value),
}

/// How the server merges a value.
pub enum Merge<'a> {
    Whole,
    Fields,
    Values,
    Items(Node<'a>, &'a [Value]),
}

impl<'a> Node<'a> {
    pub fn field(self, name: &str) -> Self {
        match self {
            Self::Root(_) if name == "metadata" => Self::Metadata,
            Self::Plain(schema) if name == "metadata" && schema["x-kubernetes-embedded-resource"] == true => {
                Self::Metadata
            }
            Self::Root(schema) | Self::Plain(schema) => {
                Self::Plain(schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]))
            }
            Self::Metadata if name == "finalizers" => Self::Finalizers,
            Self::Metadata | Self::Finalizers => Self::Plain(&Value::Null),
        }
    }

    pub fn merge(self, value: &Value) -> Merge<'a> {
        match (self, value) {
            (Self::Plain(schema), Value::Object(_)) if schema["x-kubernetes-map-type"] == "atomic" => Merge::Whole,
            (_, Value::Object(_)) => Merge::Fields,
            (Self::Finalizers, _) => Merge::Values,
            (Self::Plain(schema), Value::Array(_)) => match schema["x-kubernetes-list-map-keys"].as_array() {
                Some(keys) => Merge::Items(Self::Plain(&schema["items"]), keys),
                None if schema["x-kubernetes-list-type"] == "set" => Merge::Values,
                None => Merge::Whole,
            },
            _ => Merge::Whole,
        }
    }

    /// What was applied, with atomic values as the server defaulted them. The server keeps no record of
    /// an empty granular list, nor of what it pruned.
    pub fn recorded(self, applied: &Value, live: &Value) -> Option<Value> {
        match self.merge(applied) {
            Merge::Whole if applied.is_array() || applied.is_object() => Some(live.clone()),
            Merge::Values | Merge::Items(..) if *applied == json!([]) => None,
            Merge::Whole | Merge::Values => Some(applied.clone()),
            Merge::Items(item, _) => {
                let pairs = applied.as_array()?.iter().zip(live.as_array()?);
                pairs.map(|(applied, live)| item.recorded(applied, live)).collect()
            }
            Merge::Fields => {
                let fields = applied.as_object()?;
                let kept = fields.iter().filter_map(|(name, value)| Some((name, value, live.get(name)?)));
                let kept: Vec<_> =
                    kept.map(|(name, value, live)| (name, self.field(name).recorded(value, live))).collect();
                let has_no_record = !kept.is_empty() && kept.iter().all(|(_, value)| value.is_none());
                let recorded: Map<_, _> =
                    kept.into_iter().filter_map(|(name, value)| Some((name.clone(), value?))).collect();
                (!has_no_record).then_some(recorded.into())
            }
        }
    }
}

/// The patch that names this object and asks for nothing.
pub fn identity_of(object: &Value) -> Value {
    let mut metadata = object["metadata"].clone();
    metadata.as_object_mut().unwrap().retain(|key, _| key == "name" || key == "namespace");
    json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": metadata})
}
