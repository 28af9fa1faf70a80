//! Strings, numbers and free-form JSON, as Rust spells them.

use serde_json::{Number, Value};

use super::layout::Node;

pub fn free_form(json: &Value) -> Node {
    in_order(json, false)
}

fn in_order(json: &Value, is_named: bool) -> Node {
    match json {
        Value::Null | Value::Bool(_) => Node::Code(json.to_string()),
        Value::Number(value) => number(value),
        Value::String(text) => Node::Text(text.clone()),
        Value::Array(items) => Node::List(items.iter().map(|item| in_order(item, true)).collect()),
        Value::Object(entries) => {
            let entries = crds_yaml::in_manifest_order(entries, is_named).into_iter();
            Node::Braces(entries.map(|(key, value)| (string(key), in_order(value, key == "metadata"))).collect())
        }
    }
}

fn number(value: &Number) -> Node {
    Node::Code(match (value.as_i64(), value.as_u64(), value.as_f64()) {
        (Some(integer), ..) => integer.to_string(),
        (_, Some(large), _) => format!("{large}u64"),
        (.., float) => format!("{:?}", float.unwrap_or_default()),
    })
}

/// A string literal of one line. It is a raw one where that spares escapes and hides no character.
pub fn string(text: &str) -> String {
    let is_shown_as_is = |c: char| matches!(c, '"' | '\\' | '\'') || c.escape_debug().len() == 1;
    let escapes = text.matches(['"', '\\']).count();
    if escapes < 2 || text.contains("\"#") || !text.chars().all(is_shown_as_is) {
        return format!("{text:?}");
    }
    if text.contains('"') { format!("r#\"{text}\"#") } else { format!("r\"{text}\"") }
}

/// A string literal with a line for each of the text's. Those after the first may be indented at will.
pub fn string_lines(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    if lines.len() < 2 {
        return vec![string(text)];
    }
    let spell = |(index, line): (usize, &&str)| {
        let quoted = format!("{line:?}");
        let inner = &quoted[1..quoted.len() - 1];
        // After a `\` at the end of a line, Rust skips all spaces.
        let start = match inner.strip_prefix(' ') {
            _ if index == 0 => format!("\"{inner}"),
            Some(rest) => format!("\\x20{rest}"),
            None => inner.to_owned(),
        };
        start + if index + 1 == lines.len() { "\"" } else { "\\" }
    };
    lines.iter().enumerate().map(spell).collect()
}
