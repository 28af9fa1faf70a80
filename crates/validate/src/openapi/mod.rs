//! The OpenAPI keywords: types, enums, bounds, sizes, patterns, formats and required fields.

mod junctors;
mod numbers;

use crds_schema::{Additional, Size, Type};
use serde_json::{Map, Value};

pub use numbers::whole_floats_to_integers;
pub(crate) use numbers::{NumberRange, huge_integers_to_floats, unsatisfiable_bounds, whole};

use crate::formats::Format;
use crate::path::Path;
use crate::ratchet::{OldItems, is_unchanged};
use crate::release::Release;
use crate::schema::Node;
use crate::violation::{Reason, Violation, describe, quote};

pub(crate) fn check(object: &Value, old: Option<&Value>, root: &Node, release: &Release, found: &mut Vec<Violation>) {
    let mut check = Check::new(release);
    // The root is never forgiven: to the server, its metadata always counts as changed.
    check.keywords(object, old, root, &Path::Root);
    found.append(&mut check.found);
}

struct Check<'r> {
    release: &'r Release,
    found: Vec<Violation>,
    /// The server's count of the steps that it took. Of failed alternatives, it reports the one
    /// that scores highest, and that choice decides whether rules run.
    score: usize,
}

impl<'r> Check<'r> {
    fn new(release: &'r Release) -> Self {
        Self { release, found: Vec::new(), score: 0 }
    }

    fn report(&mut self, path: &Path, reason: Reason, message: String) {
        self.found.push(Violation::new(path, reason, message));
    }

    fn value(&mut self, value: &Value, old: Option<&Value>, node: &Node, path: &Path) {
        let before = self.found.len();
        self.keywords(value, old, node, path);
        if self.found.len() > before && old.is_some_and(|old| is_unchanged(value, old, node)) {
            self.found.truncate(before);
        }
    }

    fn keywords(&mut self, value: &Value, old: Option<&Value>, node: &Node, path: &Path) {
        let format = node.format.filter(|format| format.applies(value, node.ty, self.release));
        let fits = has_type(value, node, format.is_some());
        if !fits {
            self.found.push(Violation::wrong_type(path, type_name(node.ty), value));
        }
        self.score += score(value, node, format.is_some(), fits);
        if let (Some(junctors), false) = (&node.junctors, value.is_null()) {
            // Those of int-or-string would only say again that the type is wrong.
            if fits || node.ty != Type::IntOrString {
                self.junctors(value, junctors, path);
            }
        }
        if fits {
            self.enumeration(value, node, path);
        }
        match value {
            Value::String(text) => self.string(text, node, format, path),
            Value::Number(number) => numbers::check(number, node, self.release, path, &mut self.found),
            Value::Array(items) => self.list(items, old, node, path),
            Value::Object(fields) => self.object(fields, old, node, path),
            Value::Null | Value::Bool(_) => {}
        }
    }

    fn enumeration(&mut self, value: &Value, node: &Node, path: &Path) {
        if !node.allowed.is_empty() && !node.allowed.iter().any(|it| converts_to(value, it)) {
            let allowed: Vec<String> = node.allowed.iter().map(Value::to_string).collect();
            let message = format!("must be one of {}, but is {}", allowed.join(", "), describe(value));
            self.report(path, Reason::NotSupported, message);
        }
    }

    fn size(&mut self, size: Size, actual: usize, unit: &str, too_large: Reason, path: &Path) {
        let mut report = |reason, bound: &str, limit: u64| {
            let plural = if limit == 1 { "" } else { "s" };
            let message = format!("must have {bound} {limit} {unit}{plural}, but has {actual}");
            self.report(path, reason, message);
        };
        if let Some(max) = size.max.filter(|max| actual as u64 > *max) {
            report(too_large, "at most", max);
        }
        if let Some(min) = size.min.filter(|min| (actual as u64) < *min) {
            report(Reason::Invalid, "at least", min);
        }
    }

    fn string(&mut self, text: &str, node: &Node, format: Option<Format>, path: &Path) {
        let before = self.found.len();
        self.size(node.length, text.chars().count(), "character", Reason::TooLong, path);
        // As on the server, `maxLength` keeps long strings away from the pattern.
        if let (Some(pattern), true) = (&node.pattern, self.found.len() == before) {
            match pattern.regex() {
                Ok(regex) if regex.is_match(text) => {}
                Ok(_) => {
                    let message = format!("must match '{}', but is {}", pattern.source, quote(text));
                    self.report(path, Reason::Invalid, message);
                }
                Err(error) => self.report(path, Reason::NotChecked, format!("not checked: {error}")),
            }
        }
        if let Some(format) = format.filter(|format| !format.accepts(text, self.release)) {
            let message = format!("must have the format {}, but is {}", format.name, quote(text));
            self.report(path, Reason::TypeInvalid, message);
        }
    }

    fn list(&mut self, items: &[Value], old: Option<&Value>, node: &Node, path: &Path) {
        self.size(node.item_count, items.len(), "item", Reason::TooMany, path);
        let Some(item_node) = &node.items else { return };
        let old_items = OldItems::new(old, node);
        for (index, item) in items.iter().enumerate() {
            let old = old_items.as_ref().and_then(|old| old.paired_with(item));
            self.value(item, old, item_node, &path.index(index));
        }
    }

    fn object(&mut self, fields: &Map<String, Value>, old: Option<&Value>, node: &Node, path: &Path) {
        self.size(node.property_count, fields.len(), "field", Reason::TooMany, path);
        for (key, field) in fields {
            if let Some(child) = node.child(key) {
                self.value(field, old.and_then(|old| old.get(key)), child, &path.field(key));
            } else if let Additional::Forbidden = node.additional {
                self.report(path, Reason::Invalid, format!("may not have the field {}", quote(key)));
            }
        }
        for name in node.required.iter().filter(|name| !fields.contains_key(*name)) {
            self.report(&path.field(name), Reason::Required, "required".to_owned());
        }
    }
}

fn has_type(value: &Value, node: &Node, has_format: bool) -> bool {
    match (value, node.ty) {
        (Value::Null, ty) => node.nullable || ty == Type::Any,
        // With a format and no numeric type, the server lets any string or list through.
        (Value::String(_) | Value::Array(_), ty)
            if has_format && !matches!(ty, Type::Integer | Type::Number | Type::IntOrString) =>
        {
            true
        }
        (_, Type::Any) => !has_format,
        (Value::Number(number), Type::Integer | Type::IntOrString) => numbers::is_integer(number),
        (Value::Number(_), Type::Number)
        | (Value::String(_), Type::String | Type::IntOrString)
        | (Value::Bool(_), Type::Boolean)
        | (Value::Array(_), Type::Array)
        | (Value::Object(_), Type::Object) => true,
        _ => false,
    }
}

pub(crate) fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Object => "an object",
        Type::Array => "a list",
        // Only a format can make an untyped schema refuse a type.
        Type::String | Type::Any => "a string",
        Type::Integer => "an integer",
        Type::Number => "a number",
        Type::Boolean => "a boolean",
        Type::IntOrString => "an integer or a string",
    }
}

/// What one value, without its parts, adds to [`Check::score`].
fn score(value: &Value, node: &Node, has_format: bool, fits: bool) -> usize {
    let typed = node.ty != Type::Any || has_format;
    let for_type = if typed { 1 + usize::from(fits) } else { 0 };
    match value {
        Value::Null => usize::from(fits),
        Value::Bool(_) => for_type + 4,
        Value::String(_) => for_type + 5 + usize::from(has_format),
        Value::Object(_) => for_type + 5,
        Value::Number(_) | Value::Array(_) => for_type + 6,
    }
}

/// The server compares after Go's conversion to the type of the allowed value, which cuts the
/// fraction off a float and reads an integer as a code point.
fn converts_to(value: &Value, allowed: &Value) -> bool {
    match (value, allowed) {
        (Value::Null, _) => false,
        (Value::Number(number), Value::Number(allowed)) => match allowed.as_i64() {
            Some(allowed) => numbers::truncated(number) == allowed,
            None => number.as_f64() == allowed.as_f64(),
        },
        (Value::Number(number), Value::String(allowed)) => {
            let code = number.as_u64().and_then(|code| char::from_u32(code.try_into().ok()?));
            code.is_some_and(|code| allowed.chars().eq([code]))
        }
        _ => value == allowed,
    }
}
