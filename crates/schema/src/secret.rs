//! Where a manifest holds the values of Secrets, which no message may repeat.

use serde_json::Value;

use crate::Step;

/// The path and value of each entry of a Secret's `data` and `stringData`, or of the field itself if it is no map.
///
/// A Secret may be at any depth. A message is most likely where its header is wrong, so it is recognised loosely.
pub fn secret_values(document: &Value) -> Vec<(Vec<Step>, &Value)> {
    let mut found = Vec::new();
    collect(document, &mut Vec::new(), &mut found);
    found
}

fn collect<'a>(value: &'a Value, path: &mut Vec<Step>, found: &mut Vec<(Vec<Step>, &'a Value)>) {
    for (step, part) in parts(value) {
        let is_secret =
            matches!(&step, Step::Key(key) if key == "stringData" || key == "data" && may_be_secret(value, path));
        path.push(step);
        match part {
            _ if !is_secret => collect(part, path, found),
            Value::Object(_) => found.extend(parts(part).map(|(key, entry)| ([&path[..], &[key]].concat(), entry))),
            _ => found.push((path.clone(), part)),
        }
        path.pop();
    }
}

fn parts(value: &Value) -> impl Iterator<Item = (Step, &Value)> {
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (Step::Key(key.clone()), field));
    fields.chain(value.as_array().into_iter().flatten().enumerate().map(|(index, item)| (Step::Index(index), item)))
}

fn may_be_secret(object: &Value, path: &[Step]) -> bool {
    match (object["kind"].as_str(), path) {
        (Some(kind), _) => kind.eq_ignore_ascii_case("Secret") || object["apiVersion"] == "v1" && kind != "ConfigMap",
        // A document and the items of a list can be read without a kind.
        (None, [] | [Step::Index(_)]) => true,
        (None, [.., Step::Key(key), Step::Index(_)]) => key == "items",
        (None, _) => object["apiVersion"] == "v1",
    }
}
