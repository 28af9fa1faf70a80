//! Changes to what the server accepts that leave the Rust types alone.
//!
//! Whether one pattern or rule implies another cannot be told, so a changed one counts as tighter.

use crds_schema::{Schema, Type};
use serde_json::Value;

use super::change::{Breaks, Change, Topic};
use super::{Pair, paired};

const LOWER_BOUNDS: [&str; 4] = ["minimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "maxLength", "maxItems", "maxProperties"];
const TIGHTENING_FLAGS: [&str; 4] =
    ["exclusiveMinimum", "exclusiveMaximum", "uniqueItems", "x-kubernetes-embedded-resource"];
const LOOSENING_FLAGS: [&str; 2] = ["nullable", "x-kubernetes-preserve-unknown-fields"];
const OPAQUE: [&str; 7] = ["pattern", "format", "multipleOf", "allOf", "anyOf", "oneOf", "not"];

const LONGEST_QUOTE: usize = 100;

pub fn changes(old: &Schema, new: &Schema) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut compare = |keywords: &[&str], is_tighter: fn(Option<&Value>, Option<&Value>) -> bool| {
        for keyword in keywords {
            let (old, new) = (setting(old, keyword), setting(new, keyword));
            let breaks = Breaks::new(false, is_tighter(old, new));
            changes.extend(edit(keyword, old, new).map(|summary| Topic::Constraint.change(breaks, summary)));
        }
    };
    compare(&LOWER_BOUNDS, |old, new| number(new, f64::MIN) > number(old, f64::MIN));
    compare(&UPPER_BOUNDS, |old, new| number(new, f64::MAX) < number(old, f64::MAX));
    compare(&TIGHTENING_FLAGS, |_, new| new.is_some());
    compare(&LOOSENING_FLAGS, |_, new| new.is_none());
    compare(&OPAQUE, |_, new| new.is_some());
    changes.extend(rule_changes(old, new));
    changes
}

/// A keyword's value, unless it says nothing or the node's type already says it.
fn setting<'a>(schema: &Schema<'a>, keyword: &str) -> Option<&'a Value> {
    let value = schema.json.get(keyword)?;
    let is_redundant = match (keyword, &schema.ty) {
        ("anyOf", Type::IntOrString) | ("format", Type::Integer { .. } | Type::DateTime) => true,
        ("minLength" | "minItems" | "minProperties", _) => *value == 0,
        _ => value.is_null() || *value == false,
    };
    (!is_redundant).then_some(value)
}

fn number(bound: Option<&Value>, unbounded: f64) -> f64 {
    bound.and_then(Value::as_f64).unwrap_or(unbounded)
}

/// How a keyword's value changed, if it did.
pub fn edit(keyword: &str, old: Option<&Value>, new: Option<&Value>) -> Option<String> {
    let quote = |value: &Value| shortened(&value.to_string());
    match (old, new) {
        (None, None) => None,
        (Some(old), Some(new)) if old == new || (old.is_f64() != new.is_f64() && old.as_f64() == new.as_f64()) => None,
        (Some(old), Some(new)) => Some(format!("{keyword} {} -> {}", quote(old), quote(new))),
        (None, Some(new)) => Some(format!("new {keyword} {}", quote(new))),
        (Some(old), None) => Some(format!("{keyword} {} removed", quote(old))),
    }
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

struct Rule {
    expression: String,
    /// The message, which says more to a person than the expression does.
    label: String,
}

fn rules(schema: &Schema) -> Vec<Rule> {
    let words = |text: &Value| text.as_str().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
    let rule = |json: &Value| {
        let expression = words(&json["rule"]).unwrap_or_default();
        Rule { label: words(&json["message"]).unwrap_or_else(|| expression.clone()), expression }
    };
    schema.json["x-kubernetes-validations"].as_array().into_iter().flatten().map(rule).collect()
}

fn rule_changes(old: &Schema, new: &Schema) -> Vec<Change> {
    let (mut gone, mut come) = (Vec::new(), Vec::new());
    for pair in paired(rules(old), rules(new), |rule| rule.expression.clone()) {
        match pair {
            Pair::Removed(rule) => gone.push(rule.label),
            Pair::Added(rule) => come.push(rule.label),
            Pair::Kept(..) => {}
        }
    }
    let change = |pair: Pair<String>| {
        let (breaks, what, label) = match pair {
            Pair::Removed(label) => (Breaks::Nothing, "rule removed", label),
            Pair::Added(label) => (Breaks::Stored, "new rule", label),
            Pair::Kept(_, label) => (Breaks::Stored, "rule rewritten", label),
        };
        Topic::Constraint.change(breaks, format!("{what}: {}", shortened(&label)))
    };
    paired(gone, come, String::clone).into_iter().map(change).collect()
}
