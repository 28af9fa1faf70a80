//! Writes YAML in kubectl's layout. A string goes unquoted only where no YAML version can misread it.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{Error, ErrorKind, resolve_plain};

/// Parsers look only so far ahead for the `:` of a key, unless a `?` announces it.
const MAX_SIMPLE_KEY: usize = 1000;

/// Writes one YAML document that kubectl reads as the same JSON. Its keys are [`in_manifest_order`].
pub fn to_manifest(value: &impl Serialize) -> Result<String, Error> {
    write_document(value, in_manifest_order)
}

/// Writes a document with only `apiVersion`, `kind` and `metadata` first. Locks hold digests of this text, so it cannot change.
pub fn to_string(value: &impl Serialize) -> Result<String, Error> {
    write_document(value, |entries, _| {
        with_first(entries, if is_object(entries) { &["apiVersion", "kind", "metadata"] } else { &[] })
    })
}

/// The entries as people expect them: `apiVersion`, `kind`, `metadata` and `spec` first in an object, and the rest sorted.
///
/// A map that `is_named`, as an item of a list or as `metadata` is, starts with its `name` and `namespace`.
pub fn in_manifest_order(entries: &Map<String, Value>, is_named: bool) -> Vec<(&String, &Value)> {
    const FIRST: [&str; 6] = ["name", "namespace", "apiVersion", "kind", "metadata", "spec"];
    let start = if is_named && entries.contains_key("name") { 0 } else { 2 };
    with_first(entries, &FIRST[start..if is_object(entries) { FIRST.len() } else { 2 }])
}

type Order = fn(&Map<String, Value>, bool) -> Vec<(&String, &Value)>;

fn is_object(entries: &Map<String, Value>) -> bool {
    entries.contains_key("apiVersion") || entries.contains_key("metadata")
}

/// It sorts the rest too, or else their order would change when any crate turns on serde_json's `preserve_order`.
fn with_first<'a>(entries: &'a Map<String, Value>, first: &[&str]) -> Vec<(&'a String, &'a Value)> {
    let mut ordered: Vec<_> = entries.iter().collect();
    ordered.sort_by_key(|&(key, _)| (first.iter().position(|first| first == key).unwrap_or(first.len()), key));
    ordered
}

fn write_document(value: &impl Serialize, order: Order) -> Result<String, Error> {
    let json = serde_json::to_value(value).map_err(|error| ErrorKind::Unwritable(error.to_string()))?;
    let mut yaml = String::new();
    write_value(&mut yaml, &json, 0, order, false);
    Ok(yaml)
}

/// Continues the current line, starts further ones at `indent`, and ends the last.
fn write_value(yaml: &mut String, value: &Value, indent: usize, order: Order, is_named: bool) {
    match value {
        Value::Object(entries) if !entries.is_empty() => {
            for (index, (key, value)) in order(entries, is_named).into_iter().enumerate() {
                pad(yaml, if index == 0 { 0 } else { indent });
                write_entry(yaml, key, value, indent, order);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                pad(yaml, if index == 0 { 0 } else { indent });
                yaml.push_str("- ");
                write_value(yaml, item, indent + 2, order, true);
            }
        }
        Value::String(text) if indent > 0 && suits_block(text) => write_block(yaml, text, indent),
        Value::String(text) => yaml.extend([&one_line(text), "\n"]),
        _ => yaml.extend([&value.to_string(), "\n"]),
    }
}

fn write_entry(yaml: &mut String, key: &str, value: &Value, indent: usize, order: Order) {
    let (is_named, key) = (key == "metadata", one_line(key));
    if key.len() > MAX_SIMPLE_KEY {
        yaml.extend(["? ", &key, "\n"]);
        pad(yaml, indent);
    } else {
        yaml.push_str(&key);
    }
    let below = match value {
        Value::Object(entries) if !entries.is_empty() => indent + 2,
        Value::Array(items) if !items.is_empty() => indent,
        _ => {
            yaml.push_str(": ");
            return write_value(yaml, value, indent + 2, order, is_named);
        }
    };
    yaml.push_str(":\n");
    pad(yaml, below);
    write_value(yaml, value, below, order, is_named);
}

fn pad(yaml: &mut String, width: usize) {
    yaml.extend(std::iter::repeat_n(' ', width));
}

/// Whether it has several lines, and no white space at an edge where a parser or an editor would lose it.
fn suits_block(text: &str) -> bool {
    text.contains('\n')
        && text.chars().all(|c| is_printable(c) || c == '\n' || c == '\t')
        && !text.starts_with([' ', '\t', '\n'])
        && !text.ends_with("\n\n")
        && !text.lines().any(|line| line.ends_with([' ', '\t']))
}

fn write_block(yaml: &mut String, text: &str, indent: usize) {
    yaml.push_str(if text.ends_with('\n') { "|\n" } else { "|-\n" });
    for line in text.lines() {
        pad(yaml, if line.is_empty() { 0 } else { indent });
        yaml.extend([line, "\n"]);
    }
}

fn one_line(text: &str) -> String {
    if suits_plain(text) {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            _ if is_printable(character) => quoted.push(character),
            _ => quoted.push_str(&format!("\\u{:04x}", u32::from(character))),
        }
    }
    quoted + "\""
}

fn suits_plain(text: &str) -> bool {
    // Such as `512Mi` or `30s`, but no date, no exponent and no number in another base.
    let is_quantity = || {
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        text.starts_with(|c| matches!(c, '1'..='9'))
            && unit.starts_with(|c: char| c.is_ascii_alphabetic() && c != 'e' && c != 'E')
            && unit.chars().all(|c| c.is_ascii_alphanumeric())
    };
    (text.starts_with(|c: char| c.is_alphabetic() || c == '/') || is_quantity())
        && text.chars().all(is_printable)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !text.contains(" #")
        && resolve_plain(text).is_none()
}

/// YAML refuses the other characters, or takes them for line breaks.
fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
