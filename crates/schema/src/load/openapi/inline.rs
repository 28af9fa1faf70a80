//! Rewrites a document's schemas as those of a definition, which may hold no `$ref`.

use crds_yaml::{MAX_ALIASED_BYTES, MAX_ALIASED_VALUES};
use serde_json::{Map, Value, json};

use crate::InvalidCrd;
use crate::constraints::NAMED_TYPE;
use crate::load::PRESERVE;

/// Each schema takes two levels of JSON, so no deeper one could be loaded.
const MAX_DEPTH: usize = crds_yaml::MAX_DEPTH;

pub(super) struct Inliner<'a> {
    schemas: &'a Value,
    /// The references that lead to the schema at hand.
    open: Vec<&'a str>,
    /// Whether the root is a CRD's own schema, whose defaults are all real.
    is_crd: bool,
    depth: usize,
    /// References multiply a schema as YAML's aliases do, and have their limits.
    schemas_left: usize,
    bytes_left: usize,
}

impl<'a> Inliner<'a> {
    pub fn new(document: &'a Value) -> Self {
        let schemas = &document["components"]["schemas"];
        Self {
            schemas,
            open: Vec::new(),
            is_crd: false,
            depth: 0,
            schemas_left: MAX_ALIASED_VALUES,
            bytes_left: MAX_ALIASED_BYTES,
        }
    }

    /// The schema of a kind. As in a definition, it leaves its `metadata` to the server.
    pub fn root(&mut self, name: &'a str, is_crd: bool) -> Result<Value, InvalidCrd> {
        (self.open, self.is_crd) = (vec![name], is_crd);
        let mut root = self.schema(&self.schemas[name])?;
        if let Some(metadata) = root.pointer_mut("/properties/metadata") {
            *metadata = json!({ "type": "object" });
        }
        Ok(root)
    }

    fn schema(&mut self, written: &'a Value) -> Result<Value, InvalidCrd> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.past_limit(format!("nest deeper than the limit of {MAX_DEPTH} levels")));
        }
        let mut node = match reference(written) {
            Some(name) => self.referenced(name)?,
            None => Map::new(),
        };
        self.spend(1, 0)?;
        for (keyword, value) in written.as_object().into_iter().flatten() {
            let value = match (keyword.as_str(), value) {
                ("properties", Value::Object(properties)) => {
                    let mut inlined = Map::new();
                    for (key, property) in properties {
                        self.spend(0, key.len())?;
                        inlined.insert(key.clone(), self.schema(property)?);
                    }
                    inlined.into()
                }
                ("items" | "additionalProperties", Value::Object(_)) => self.schema(value)?,
                ("allOf", _) if reference(written).is_some() => continue,
                ("$ref" | "x-kubernetes-group-version-kind" | "x-kubernetes-unions", _) => continue,
                // The generator of the documents writes Go's zero value where a field is no pointer.
                ("default", _) if is_zero(value) && !(self.is_crd && self.open.len() == 1) => continue,
                _ => self.copy(value)?,
            };
            node.insert(keyword.clone(), value);
        }
        use_markers_of_definitions(&mut node);
        self.depth -= 1;
        Ok(node.into())
    }

    fn referenced(&mut self, name: &'a str) -> Result<Map<String, Value>, InvalidCrd> {
        let Some(target) = self.schemas.get(name) else {
            return Err(InvalidCrd::new(
                &format!("components.schemas.{}", name.escape_debug()),
                "a schema",
                &Value::Null,
            ));
        };
        // A Rust struct cannot be built from a schema that holds itself, so the inner one is free-form.
        if self.open.contains(&name) {
            return Ok(Map::from_iter([(PRESERVE.to_owned(), true.into())]));
        }
        self.open.push(name);
        let Value::Object(mut node) = self.schema(target)? else { unreachable!("every schema becomes an object") };
        self.open.pop();
        // The server checks this too, and with it the type is the `Condition` that CRDs have.
        if name.ends_with(".meta.v1.Condition")
            && let Some(Value::Object(status)) = node.get_mut("properties").and_then(|it| it.get_mut("status"))
        {
            status.insert("enum".to_owned(), json!(["True", "False", "Unknown"]));
        }
        if node.contains_key("properties") {
            let description = self.copy(&target["description"])?;
            node.insert(NAMED_TYPE.to_owned(), json!({ "name": name, "description": description }));
        } else if node.get("type").is_some_and(|ty| ty == "object") && !node.contains_key("additionalProperties") {
            // Such as `RawExtension`. In a definition, this would be an object that the server empties.
            node.insert(PRESERVE.to_owned(), true.into());
        }
        if name.ends_with(".meta.v1.MicroTime") {
            node.insert("pattern".to_owned(), r"\.\d{6}\D".into());
        }
        // Server-side apply knows this type by its name, and never looks inside it.
        if name.ends_with(".runtime.RawExtension") {
            node.insert("x-kubernetes-map-type".to_owned(), "atomic".into());
        }
        Ok(node)
    }

    fn copy(&mut self, value: &Value) -> Result<Value, InvalidCrd> {
        self.spend(0, value.as_str().map_or_else(|| value.to_string().len(), str::len))?;
        Ok(value.clone())
    }

    fn spend(&mut self, schemas: usize, bytes: usize) -> Result<(), InvalidCrd> {
        match (self.schemas_left.checked_sub(schemas), self.bytes_left.checked_sub(bytes)) {
            (Some(schemas), Some(bytes)) => (self.schemas_left, self.bytes_left) = (schemas, bytes),
            _ => {
                let mebibytes = MAX_ALIASED_BYTES >> 20;
                return Err(self
                    .past_limit(format!("expand past the limit of {MAX_ALIASED_VALUES} schemas or {mebibytes} MiB")));
            }
        }
        Ok(())
    }

    fn past_limit(&self, how: String) -> InvalidCrd {
        let path = format!("components.schemas.{}", self.open[0].escape_debug());
        InvalidCrd { path, reason: format!("has references that {how}") }
    }
}

/// The name of the schema that this one stands for. With keywords of its own, it wraps the `$ref` in an `allOf`.
fn reference(schema: &Value) -> Option<&str> {
    let wrapped = schema["allOf"].as_array().filter(|parts| parts.len() == 1).map(|parts| &parts[0]);
    wrapped.unwrap_or(schema)["$ref"].as_str().map(|target| target.trim_start_matches("#/components/schemas/"))
}

fn is_zero(value: &Value) -> bool {
    value == "" || value == 0 || value == false || value.as_object().is_some_and(Map::is_empty)
}

fn use_markers_of_definitions(node: &mut Map<String, Value>) {
    let alternatives = node.get("oneOf").and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let has = |ty: &str| alternatives.iter().any(|alternative| alternative["type"] == ty);
    if alternatives.len() == 2 && has("string") && (has("integer") || has("number")) {
        let format = if has("number") { "quantity" } else { "int-or-string" };
        node.remove("oneOf");
        node.extend([("x-kubernetes-int-or-string".to_owned(), true.into()), ("format".to_owned(), format.into())]);
    }
    // Server-side apply falls back on these older markers of how a list is merged.
    let strategy = node.remove("x-kubernetes-patch-strategy");
    let key = node.remove("x-kubernetes-patch-merge-key");
    let merges = strategy.is_some_and(|strategy| strategy.as_str().is_some_and(|it| it.contains("merge")));
    if merges && !node.contains_key("x-kubernetes-list-type") {
        node.insert("x-kubernetes-list-type".to_owned(), if key.is_some() { "map" } else { "set" }.into());
        node.extend(key.map(|key| ("x-kubernetes-list-map-keys".to_owned(), json!([key]))));
    }
}

/// Adds a named schema as it is written, and those that it refers to.
pub(super) fn add_with_references(document: &Value, name: &str, schemas: &mut Map<String, Value>) {
    let mut names = vec![name];
    while let Some(name) = names.pop() {
        let schema = &document["components"]["schemas"][name];
        if schemas.contains_key(name) {
            continue;
        }
        schemas.insert(name.to_owned(), schema.clone());
        let mut pending = vec![schema];
        while let Some(node) = pending.pop() {
            names.extend(reference(node));
            pending.extend(node["properties"].as_object().into_iter().flat_map(Map::values));
            pending.extend(node.get("items").into_iter().chain(node.get("additionalProperties")));
        }
    }
}
