//! Small schemas, each with objects that the API server accepts and refuses. The offline tests
//! hold the validator to these tables, and the live tests hold the tables to the server.

pub mod crds;
pub mod releases;
pub mod rule_definitions;
pub mod rule_verdicts;

use crds_yaml::{Scalars, read_documents};
use serde_json::{Map, Value, json};

const TABLES: [&str; 6] = [
    include_str!("formats.yaml"),
    include_str!("functions.yaml"),
    include_str!("keywords.yaml"),
    include_str!("metadata.yaml"),
    include_str!("rules.yaml"),
    include_str!("updates.yaml"),
];

pub struct Case {
    pub name: String,
    pub crd: Value,
    pub trials: Vec<Trial>,
}

pub struct Trial {
    pub object: Value,
    pub old: Option<Value>,
    pub accepted: bool,
}

/// A CRD of the kind `Thing`, version `v1`.
pub fn crd(schema: Value) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": "things.example.com"},
        "spec": {
            "group": "example.com",
            "names": {"kind": "Thing", "plural": "things"},
            "scope": "Namespaced",
            "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": schema}}],
        },
    })
}

pub fn crd_with_spec(spec: Value) -> Value {
    crd(json!({"type": "object", "properties": {"spec": spec}}))
}

/// A `Thing` with these root fields.
pub fn thing(fields: Value) -> Value {
    let mut thing = json!({"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "thing"}});
    thing.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    thing
}

pub fn all() -> Vec<Case> {
    let documents = TABLES.iter().flat_map(|table| read_documents(table, Scalars::Kubectl).unwrap());
    let tables = documents.flat_map(|document| document.value.as_object().unwrap().clone());
    tables
        .map(|(name, entry)| case(name, if entry["holds"].is_array() { expand_rules(&entry) } else { entry }))
        .collect()
}

/// CRDs with a quadratic rule, each with the longest list that the server can afford, and the next.
pub fn at_the_cost_limit() -> impl Iterator<Item = (Value, [Value; 2])> {
    let longest_lists = [
        ("self.all(a, self.exists_one(b, a.n == b.n))", 407),
        ("self.all(a, self.exists_one(b, a.p == b.p && (has(a.h) ? a.h == b.h : !has(b.h))))", 446),
        ("self.all(a, !self.exists(b, b.n.startsWith('x') || b.n.matches('^x+$') || b.p in [-1, -2]))", 267),
        ("self.all(a, self.filter(b, size(b.n) > 1).size() > 0)", 242),
    ];
    longest_lists.into_iter().map(|(rule, longest)| {
        let properties =
            json!({"n": {"type": "string", "maxLength": 25}, "p": {"type": "integer"}, "h": {"type": "integer"}});
        let items = json!({"type": "object", "properties": properties});
        let spec =
            json!({"type": "array", "maxItems": 500, "items": items, "x-kubernetes-validations": [{"rule": rule}]});
        let list =
            |length| (0..length).map(|index| json!({"n": format!("name-{index:010}"), "p": index})).collect::<Value>();
        (crd_with_spec(spec), [longest, longest + 1].map(|length| thing(json!({"spec": list(length)}))))
    })
}

/// An entry has a `root` schema and whole objects, or a `spec` schema and specs. `accepts` and
/// `refuses` are creates; `allows` and `forbids` are updates, as pairs of old and new.
fn case(name: String, entry: Value) -> Case {
    let is_whole = entry.get("root").is_some();
    let mut crd = if is_whole { crd(entry["root"].clone()) } else { crd_with_spec(entry["spec"].clone()) };
    crd["spec"]["versions"][0]["subresources"] = entry["subresources"].clone();
    if let Some(scope) = entry.get("scope") {
        crd["spec"]["scope"] = scope.clone();
    }
    let object = |value: &Value| thing(if is_whole { value.clone() } else { json!({"spec": value}) });
    let mut trials = Vec::new();
    for (key, accepted) in [("accepts", true), ("refuses", false)] {
        trials.extend(items(&entry[key]).map(|value| Trial { object: object(value), old: None, accepted }));
    }
    for (key, accepted) in [("allows", true), ("forbids", false)] {
        let update = |pair: &Value| Trial { object: object(&pair[1]), old: Some(object(&pair[0])), accepted };
        trials.extend(items(&entry[key]).map(update));
    }
    assert!(!trials.is_empty(), "{name} tries nothing");
    Case { name, crd, trials }
}

/// An entry with the rules that `holds` and `fails` for one `value`. Each gets a field of its own.
fn expand_rules(entry: &Value) -> Value {
    let mut properties = Map::new();
    let mut specs = |key: &str| -> Vec<Value> {
        let spec = |rule: &Value| {
            let field = format!("rule{}", properties.len());
            let mut schema = entry["spec"].clone();
            schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
            properties.insert(field.clone(), schema);
            json!({field: entry["value"], "note": rule})
        };
        items(&entry[key]).map(spec).collect()
    };
    let (accepts, refuses) = (specs("holds"), specs("fails"));
    properties.insert("note".to_owned(), json!({"type": "string"}));
    json!({"spec": {"type": "object", "properties": properties}, "accepts": accepts, "refuses": refuses})
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
