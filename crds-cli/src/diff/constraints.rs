//! Changes to what the server accepts that leave the Rust types alone.
//!
//! Whether one pattern or rule implies another cannot be told, so a changed one counts as tighter.

use crds_schema::{Schema, Type, ValidationRule};
use serde_json::Value;

use super::change::{Breaks, Change, Topic};
use super::{Pair, paired};

const LOWER_BOUNDS: [&str; 4] = ["minimum", "minLength", "minItems", "minProperties"];
const UPPER_BOUNDS: [&str; 4] = ["maximum", "maxLength", "maxItems", "maxProperties"];
const TIGHTENING_FLAGS: [&str; 3] = ["exclusiveMinimum", "exclusiveMaximum", "x-kubernetes-embedded-resource"];
const LOOSENING_FLAGS: [&str; 2] = ["nullable", "x-kubernetes-preserve-unknown-fields"];
const OPAQUE: [&str; 7] = ["pattern", "format", "multipleOf", "allOf", "anyOf", "oneOf", "not"];

const LONGEST_QUOTE: usize = 100;

pub fn changes(old: &Schema, new: &Schema) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut compare = |keywords: &[&str], is_tighter: fn(Option<&Value>, Option<&Value>) -> bool| {
        for keyword in keywords {
            let (old, new) = (setting(old, keyword), setting(new, keyword));
            let (old, new) = (old.as_ref(), new.as_ref());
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
fn setting(schema: &Schema, keyword: &str) -> Option<Value> {
    let number = |number: f64| if number.fract() == 0.0 { Value::from(number as i64) } else { number.into() };
    let least = |min: Option<u64>| min.filter(|min| *min > 0).map(Value::from);
    let flag = |is_set: bool| is_set.then_some(Value::Bool(true));
    let quoted = |schema: &Schema| schema.to_string().parse::<Value>().ok();
    let all = |schemas: Vec<Schema>| (!schemas.is_empty()).then(|| schemas.iter().map(quoted).collect());
    match keyword {
        "minimum" => Some(number(schema.bounds().minimum?.limit)),
        "maximum" => Some(number(schema.bounds().maximum?.limit)),
        "exclusiveMinimum" => flag(schema.bounds().minimum?.exclusive),
        "exclusiveMaximum" => flag(schema.bounds().maximum?.exclusive),
        "multipleOf" => schema.bounds().multiple_of.map(number),
        "minLength" => least(schema.length().min),
        "minItems" => least(schema.item_count().min),
        "minProperties" => least(schema.property_count().min),
        "maxLength" => schema.length().max.map(Value::from),
        "maxItems" => schema.item_count().max.map(Value::from),
        "maxProperties" => schema.property_count().max.map(Value::from),
        "nullable" => flag(schema.nullable),
        "x-kubernetes-embedded-resource" => flag(schema.embedded),
        "x-kubernetes-preserve-unknown-fields" => flag(schema.preserves_unknown),
        "pattern" => schema.pattern().map(Value::from),
        "format" if !schema.format.is_empty() && schema.ty != Type::Integer && !schema.is_date_time() => {
            Some(schema.format.into())
        }
        "allOf" => all(schema.junctors()?.all_of),
        "anyOf" if schema.ty != Type::IntOrString => all(schema.junctors()?.any_of),
        "oneOf" => all(schema.junctors()?.one_of),
        "not" => quoted(&schema.junctors()?.not?),
        _ => None,
    }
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
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let rule = |rule: ValidationRule| {
        let label = words(if rule.message.is_empty() { rule.expression } else { rule.message });
        Rule { label, expression: words(rule.expression) }
    };
    schema.rules().map(rule).collect()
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
