//! Writes a manifest with constructors and setters, as briefly as a person would.

use crds_codegen::{Container, Contents, FieldType, RustApi, RustBody, RustKind, RustPath, RustStruct, Scalar};
use serde_json::{Map, Value};

/// The expression for a Resource. There is none if the manifest holds what no setter takes, such as an unknown field.
pub fn resource(api: &RustApi, kind: &RustKind, manifest: &Value) -> Option<String> {
    let mut fields = manifest.as_object()?.clone();
    let metadata = fields.remove("metadata")?;
    fields.retain(|key, _| key != "apiVersion" && key != "kind");
    let mut code = structure(api, &api.paths[kind.root], vec![text(&metadata["name"])?], &fields)?;
    for (key, value) in metadata.as_object()?.iter().filter(|(key, value)| *key != "name" && !value.is_null()) {
        code += &match key.as_str() {
            "namespace" => format!(".in_namespace({})", text(value)?),
            "labels" | "annotations" => format!(".with_{key}({})", entries(value, text)?),
            _ => return None,
        };
    }
    Some(code)
}

fn structure(api: &RustApi, path: &RustPath, mut arguments: Vec<String>, json: &Map<String, Value>) -> Option<String> {
    let RustBody::Struct(RustStruct { fields, constructor, .. }) = &api.types[&path.resource.shape?].body else {
        return None;
    };
    let field = |key: &String| {
        let index = fields.iter().position(|field| field.key == *key)?;
        let FieldType { containers, contents, .. } = &fields[index].ty;
        let argument = value(api, &api.paths[path.children.start + index], containers, *contents, json.get(key)?, 0)?;
        Some((&fields[index].setter, argument))
    };
    let required = constructor.as_deref().unwrap_or_default();
    for key in required {
        arguments.push(field(key)?.1);
    }
    let function = if constructor.is_some() { "new" } else { "default" };
    let mut code = format!("{}::{function}({})", path.resource.name.as_ref()?, arguments.join(", "));
    for (key, _) in json.iter().filter(|(key, value)| !required.contains(key) && !value.is_null()) {
        let (setter, argument) = field(key)?;
        code += &format!(".{setter}({argument})");
    }
    Some(code)
}

/// A setter converts the outermost list or map, and takes any within it as it is.
fn value(
    api: &RustApi,
    path: &RustPath,
    containers: &[Container],
    contents: Contents,
    json: &Value,
    depth: usize,
) -> Option<String> {
    let within = |json: &Value| value(api, path, &containers[1..], contents, json, depth + 1);
    match (containers.first(), contents) {
        (None, Contents::Scalar(Scalar::Json)) => Some(free_form(json)),
        _ if json.is_null() => None,
        (Some(Container::Nullable), _) => None,
        (Some(Container::List), _) if json.as_array()?.is_empty() => None,
        (Some(Container::List), _) => {
            let items = json.as_array()?.iter().map(within).collect::<Option<Vec<_>>>()?.join(", ");
            Some(format!("{}[{items}]", if depth == 0 { "" } else { "vec!" }))
        }
        (Some(Container::Map), _) if depth == 0 => entries(json, within),
        (None, Contents::Scalar(Scalar::JsonMap)) if depth == 0 => entries(json, |json| Some(free_form(json))),
        (Some(Container::Map), _) | (None, Contents::Scalar(Scalar::JsonMap) | Contents::Replaced(_)) => None,
        (None, Contents::Scalar(Scalar::F64)) => Some(format!("{:?}", json.as_f64()?)),
        (None, Contents::Scalar(Scalar::Bool | Scalar::I32 | Scalar::I64)) => Some(plain(json)),
        // The items of one array must have one type.
        (None, Contents::Scalar(Scalar::IntOrString)) if depth > 0 => {
            Some(format!("crds::IntOrString::from({})", plain(json)))
        }
        (None, Contents::Scalar(_)) => Some(plain(json) + if depth > 1 { ".into()" } else { "" }),
        (None, Contents::Shape(shape)) => match &api.types[&shape].body {
            RustBody::Struct(_) => structure(api, path, Vec::new(), json.as_object()?),
            RustBody::Enum(variants) => {
                let variant = variants.iter().find(|variant| variant.value == *json)?;
                Some(format!("{}::{}", path.resource.name.as_ref()?, variant.name))
            }
        },
    }
}

/// An empty array would need the name of its type.
fn entries(json: &Value, value: impl Fn(&Value) -> Option<String>) -> Option<String> {
    let entries = json.as_object().filter(|entries| !entries.is_empty())?;
    let pairs = entries.iter().map(|(key, json)| Some(format!("({key:?}, {})", value(json)?)));
    Some(format!("[{}]", pairs.collect::<Option<Vec<_>>>()?.join(", ")))
}

fn text(json: &Value) -> Option<String> {
    json.is_string().then(|| plain(json))
}

fn free_form(json: &Value) -> String {
    format!("serde_json::json!({})", plain(json))
}

/// JSON in Rust's spelling.
fn plain(json: &Value) -> String {
    match json {
        Value::String(text) => format!("{text:?}"),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(plain)).join(", ")),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, json)| format!("{key:?}: {}", plain(json)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Value::Number(number) if number.as_i64().is_some_and(|it| i32::try_from(it).is_err()) => format!("{number}i64"),
        _ => json.to_string(),
    }
}
