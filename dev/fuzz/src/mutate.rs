//! Changes JSON as a tree, since most changes to its bytes give only a syntax error.

use fastrand::Rng;
use serde_json::{Value, from_str, json};

/// Values at the edges of the types that fields have.
const EDGES: &str = r#"[null, true, false, 0, -0.0, 1, 1.0, 1.5, -1, 2147483648, 9007199254740993,
    9223372036854775808, 1e19, 1e300, "", "1", "2030-01-01T01:00:00.5+01:00", [], [null], {}, {"": null}]"#;

/// A mutator for `fuzz_mutator!`. Half of the time it leaves the work to libFuzzer's own.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = Rng::with_seed(seed.into());
    match random.bool().then(|| mutated(&data[..size], &mut random)).flatten() {
        Some(text) if text.len() <= max_size => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

fn mutated(bytes: &[u8], random: &mut Rng) -> Option<String> {
    let mut documents: Value = serde_json::Deserializer::from_slice(bytes).into_iter::<Value>().flatten().collect();
    let mut nodes = Vec::new();
    collect(&documents, "", &mut nodes);
    let (target, source) = (random.choice(&nodes)?, random.choice(&nodes)?);
    let value = match random.bool() {
        true => documents.pointer(source)?.clone(),
        false => random.choice(from_str::<Vec<Value>>(EDGES).unwrap())?,
    };
    let key = source.rsplit('/').next()?.replace("~1", "/").replace("~0", "~");
    match (documents.pointer_mut(target)?, random.u8(..6)) {
        (Value::Object(fields), 0 | 1) => _ = fields.insert(key, value),
        (Value::Object(fields), 2) => _ = fields.remove(&random.choice(fields.keys())?.clone()),
        (Value::Array(items), 0 | 1) => items.push(random.choice(items.iter())?.clone()),
        (Value::Array(items), 2) => _ = items.remove(random.choice(0..items.len())?),
        (node, 3) => *node = json!([node]),
        (node, _) => *node = value,
    }
    Some(documents.as_array()?.iter().map(|document| format!("{document}\n")).collect())
}

/// The JSON pointer of every node.
fn collect(node: &Value, pointer: &str, pointers: &mut Vec<String>) {
    pointers.push(pointer.to_owned());
    for (key, field) in node.as_object().into_iter().flatten() {
        collect(field, &format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")), pointers);
    }
    for (index, item) in node.as_array().into_iter().flatten().enumerate() {
        collect(item, &format!("{pointer}/{index}"), pointers);
    }
}
