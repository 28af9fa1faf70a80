//! What a field's schema says beyond its type, as a Markdown list for its docs.

use crds_schema::{Bound, ListType, Schema, Size, Type};
use serde_json::Value;

use crate::docs::{code, inline, start_of};

/// Longer defaults and patterns are cut.
const MAX_BYTES: usize = 300;

/// The empty string if it says nothing. It goes down through lists and maps, but not into a struct's fields.
pub(crate) fn of(schema: &Schema<'_>) -> String {
    let mut list = List { text: String::new(), subject: "" };
    let mut next = Some(schema);
    while let Some(schema) = next {
        list.merging(schema);
        if schema.has_other_keywords {
            list.values(schema);
            list.sizes(schema);
            list.rules(schema);
        }
        (next, list.subject) = match schema.ty {
            Type::Array => (schema.items.as_deref(), "Each item: "),
            _ if schema.properties.is_empty() => (schema.additional.schema(), "Each value: "),
            _ => break,
        };
    }
    list.text
}

struct List {
    text: String,
    /// What the facts at hand are about, unless it is the field itself.
    subject: &'static str,
}

impl List {
    fn add(&mut self, fact: &str) {
        for part in ["\n- ", self.subject, fact] {
            self.text.push_str(part);
        }
    }

    fn merging(&mut self, schema: &Schema<'_>) {
        match (schema.ty, &schema.list_type) {
            (Type::Array, ListType::Atomic) => self.add("Atomic: an apply replaces the whole list."),
            (Type::Array, ListType::Set) => self.add("A set: an apply merges its values."),
            (Type::Array, ListType::Map(keys)) => {
                let keys: Vec<_> = keys.iter().map(|key| code(key)).collect();
                self.add(&format!("Keyed by {}: an apply merges its items.", keys.join(" and ")));
            }
            _ if schema.atomic => self.add("Atomic: an apply replaces it whole."),
            _ => {}
        }
    }

    fn values(&mut self, schema: &Schema<'_>) {
        if let Some(default) = schema.default {
            self.add(&format!("Default: {}", shortened(&default.to_string())));
        }
        // An enum of strings shows its values as its variants.
        if schema.string_choices.is_empty() && !schema.choices.is_empty() {
            let choices: Vec<_> =
                schema.choices.iter().map(Value::to_string).map(|choice| shortened(&choice)).collect();
            self.add(&format!("One of {}.", choices.join(", ")));
        }
        match schema.ty {
            Type::Integer | Type::Number | Type::IntOrString => self.bounds(schema),
            Type::String if !schema.format.is_empty() => self.add(&format!("Format: {}", code(schema.format))),
            _ => {}
        }
        if let Some(pattern) = schema.pattern() {
            self.add(&format!("Pattern: {}", shortened(pattern)));
        }
    }

    fn bounds(&mut self, schema: &Schema<'_>) {
        let bounds = schema.bounds();
        for (bound, words) in [(bounds.minimum, ["At least", "More than"]), (bounds.maximum, ["At most", "Less than"])]
        {
            if let Some(Bound { limit, exclusive }) = bound {
                self.add(&format!("{} {limit}.", words[usize::from(exclusive)]));
            }
        }
        if let Some(factor) = bounds.multiple_of {
            self.add(&format!("A multiple of {factor}."));
        }
    }

    fn sizes(&mut self, schema: &Schema<'_>) {
        let (size, unit) = match schema.ty {
            Type::String | Type::IntOrString => (schema.length(), "Characters"),
            Type::Array => (schema.item_count(), "Items"),
            Type::Object => (schema.property_count(), "Entries"),
            _ => return,
        };
        match size {
            Size { min: Some(min), max: Some(max) } => self.add(&format!("{unit}: {min} to {max}.")),
            Size { min: Some(min), max: None } => self.add(&format!("{unit}: at least {min}.")),
            Size { min: None, max: Some(max) } => self.add(&format!("{unit}: at most {max}.")),
            Size { min: None, max: None } => {}
        }
    }

    fn rules(&mut self, schema: &Schema<'_>) {
        for rule in schema.rules() {
            let told =
                if rule.message.is_empty() { shortened(&one_line(rule.expression)) } else { inline(rule.message) };
            self.add(&format!("Rule: {told}"));
        }
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn shortened(text: &str) -> String {
    if text.len() <= MAX_BYTES { code(text) } else { code(start_of(text, MAX_BYTES)) + "…" }
}
