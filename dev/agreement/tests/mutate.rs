//! Small random changes to an object.

use fastrand::Rng;
use serde_json::{Map, Value, json};

const TEXTS: &[&str] = &[
    "",
    " ",
    "a",
    "A",
    "a-b",
    "a.b",
    "a_b",
    "-a",
    "*",
    "*.example.com",
    "example.com",
    "/",
    "/a//b",
    "é",
    "٣",
    "a\n",
    "0",
    "80",
    "50%",
    "true",
    "1s",
    "0s",
    "1h30m",
    "1d",
    "500m",
    "1Gi",
    "10.0.0.1",
    "010.0.0.1",
    "10.0.0.0/8",
    "::1",
    "https://example.com/a",
    "a@example.com",
    "YQ==",
    "2024-02-29",
    "2024-02-29T12:00:00Z",
    "Service",
    "HTTP",
];

pub fn mutate(object: &mut Value, schema: &Value, rng: &mut Rng) {
    let mut places = Vec::new();
    collect(object, schema, String::new(), &mut places);
    let (pointer, schema) = rng.choice(&places).unwrap();
    let donor = object.pointer(&rng.choice(&places).unwrap().0).unwrap().clone();
    let value = object.pointer_mut(pointer).unwrap();
    let is_root = pointer.is_empty();
    match rng.u8(..12) {
        _ if pointer == "/metadata" && rng.bool() => set_metadata(value, rng),
        0..=4 if value.is_object() || value.is_array() => change_parts(value, schema, rng),
        _ if is_root => change_parts(value, schema, rng),
        0 => edit(value, rng),
        1 | 5 => *value = retyped(value, rng),
        2 | 6 => overflow(value, schema, rng),
        7 => *value = emptied(value),
        8 => *value = Value::Null,
        9 => *value = donor,
        _ => *value = invent(schema, 2, rng),
    }
}

/// The JSON pointer and the schema of every value but the two that name the object's type.
fn collect<'s>(value: &Value, schema: &'s Value, pointer: String, places: &mut Vec<(String, &'s Value)>) {
    match value {
        Value::Object(fields) => {
            for (key, field) in fields {
                let schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
                let pointer = format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"));
                if pointer != "/apiVersion" && pointer != "/kind" {
                    collect(field, schema, pointer, places);
                }
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                collect(item, &schema["items"], format!("{pointer}/{index}"), places);
            }
        }
        _ => {}
    }
    places.push((pointer, schema));
}

/// Drops, misspells, duplicates, adds or reorders.
fn change_parts(value: &mut Value, schema: &Value, rng: &mut Rng) {
    match value {
        Value::Object(fields) => match (rng.u8(..5), rng.choice(fields.keys().cloned().collect::<Vec<_>>())) {
            (0 | 1, Some(key)) => drop(fields.remove(&key)),
            (2, Some(key)) => {
                let field = fields.remove(&key).unwrap();
                fields.insert(misspelt(&key, rng), field);
            }
            _ => add_field(fields, schema, 2, rng),
        },
        Value::Array(items) => match (rng.u8(..6), rng.choice(0..items.len())) {
            (0, Some(index)) => drop(items.remove(index)),
            (1 | 2, Some(index)) => items.push(items[index].clone()),
            (3, _) => items.reverse(),
            _ => items.push(invent(&schema["items"], 2, rng)),
        },
        _ => {}
    }
}

pub fn misspelt(text: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    match (rng.u8(..3), rng.choice(0..letters.len())) {
        (0, Some(index)) => drop(letters.remove(index)),
        (1, Some(index)) => letters[index] = letters[index].to_ascii_uppercase(),
        (_, index) => letters.insert(index.unwrap_or(0), rng.choice("s0-._/:% é".chars().collect::<Vec<_>>()).unwrap()),
    }
    letters.into_iter().collect()
}

fn edit(value: &mut Value, rng: &mut Rng) {
    *value = match &*value {
        Value::String(text) => misspelt(text, rng).into(),
        Value::Bool(flag) => (!flag).into(),
        other => other.as_i64().unwrap_or(0).wrapping_add(rng.i64(-2..=2)).into(),
    };
}

pub fn retyped(value: &Value, rng: &mut Rng) -> Value {
    let as_float = value.as_f64().unwrap_or(1.0);
    let others = [
        json!(1),
        json!(as_float),
        json!(0.5),
        json!(true),
        json!(value.to_string()),
        json!([value]),
        json!({"a": value}),
    ];
    rng.choice(others).unwrap()
}

fn emptied(value: &Value) -> Value {
    match value {
        Value::Object(_) => json!({}),
        Value::Array(_) => json!([]),
        Value::Number(_) => json!(0),
        _ => json!(""),
    }
}

/// To a limit of the schema's or of a number's, or just past it.
fn overflow(value: &mut Value, schema: &Value, rng: &mut Rng) {
    let mut around = |keyword: &str, otherwise: u64| {
        schema[keyword].as_u64().unwrap_or(otherwise).min(5_000) as usize + rng.usize(..2)
    };
    match value {
        Value::String(text) => {
            *text = text.chars().chain(['a']).cycle().take(around("maxLength", 253).max(63)).collect()
        }
        Value::Array(items) => *items = items.iter().cycle().take(around("maxItems", 8).min(70)).cloned().collect(),
        Value::Object(fields) => {
            let field = fields.values().next().cloned().unwrap_or_default();
            fields.extend((0..around("maxProperties", 1).min(70)).map(|index| (format!("k{index}"), field.clone())));
        }
        _ => {
            let past = |keyword: &str, step: i64| json!(schema[keyword].as_i64().unwrap_or(0).saturating_add(step));
            let extremes =
                [json!(1u64 << 31), json!(i64::MAX), json!(i64::MIN), json!(u64::MAX), json!(1e17), json!(1e300)];
            let limits = [past("maximum", 0), past("maximum", 1), past("minimum", 0), past("minimum", -1)];
            *value = rng.choice([&extremes[..], &limits[..]].concat()).unwrap();
        }
    }
}

fn add_field(fields: &mut Map<String, Value>, schema: &Value, depth: usize, rng: &mut Rng) {
    let declared = schema["properties"].as_object().and_then(|properties| rng.choice(properties));
    let (name, schema) = match declared {
        Some((name, schema)) => (name.as_str(), schema),
        None => (*rng.choice(TEXTS).unwrap(), &schema["additionalProperties"]),
    };
    fields.insert(name.to_owned(), invent(schema, depth, rng));
}

/// A value of the right type, which is what gets as far as the rules.
pub fn invent(schema: &Value, depth: usize, rng: &mut Rng) -> Value {
    if let Some(allowed) = schema["enum"].as_array().and_then(|allowed| rng.choice(allowed)) {
        return allowed.clone();
    }
    match schema["type"].as_str() {
        Some("object") => {
            let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            let mut fields =
                required.map(|name| (name.to_owned(), invent(&schema["properties"][name], 0, rng))).collect();
            for _ in 0..rng.usize(..=depth) {
                add_field(&mut fields, schema, depth - 1, rng);
            }
            Value::Object(fields)
        }
        Some("array") => (0..rng.usize(1..=2)).map(|_| invent(&schema["items"], depth, rng)).collect(),
        Some("integer" | "number") => rng.choice([0, 1, 2, 80, 301, 443]).into(),
        Some("boolean") => rng.bool().into(),
        None if rng.bool() => rng.u8(..).into(),
        _ if rng.bool() => "a".into(),
        _ => rng.choice(TEXTS).copied().into(),
    }
}

fn set_metadata(metadata: &mut Value, rng: &mut Rng) {
    let [a, b] = [(); 2].map(|()| *rng.choice(TEXTS).unwrap());
    let fields = [
        ("labels", json!({a: b})),
        ("annotations", json!({a: b})),
        ("finalizers", json!([a])),
        ("generateName", json!(a)),
        ("namespace", json!(a)),
        ("creationTimestamp", json!(a)),
        ("ownerReferences", json!([{"apiVersion": a, "kind": "Pod", "name": b, "uid": "1"}])),
    ];
    if let (Value::Object(metadata), Some((key, value))) = (metadata, rng.choice(fields)) {
        metadata.insert(key.to_owned(), value);
    }
}
