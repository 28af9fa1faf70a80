//! `x-kubernetes-validations`: which rules run where, and what their failures say.

use std::cell::OnceCell;
use std::sync::Arc;

use crds_schema::ValidationRule;
use serde_json::Value;

use crate::cel::{Bindings, Failure, Meter, Program};
use crate::go::regex::go_regex;
use crate::path::{Path, Step};
use crate::ratchet::{OldItems, is_unchanged};
use crate::schema::{Compiler, Node};
use crate::violation::{Reason, Violation};

/// The server falls back to `message` when a `messageExpression` gives more.
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

pub(crate) struct Rule {
    program: Arc<Program>,
    message: Option<String>,
    message_program: Option<Arc<Program>>,
    reason: Reason,
    field_path: FieldPath,
    optional_old_self: bool,
}

/// The part of `self` that a rule blames.
#[derive(Default)]
struct FieldPath {
    spelling: String,
    steps: Vec<Step>,
}

impl Rule {
    pub fn new(rule: ValidationRule, node: &Node, compiler: &mut Compiler) -> Option<Self> {
        let text = |written| Some(str::trim(written)).filter(|text| !text.is_empty());
        Some(Self {
            program: compiler.program(text(rule.expression)?),
            message: text(rule.message).map(str::to_owned),
            message_program: text(rule.message_expression).map(|source| compiler.program(source)),
            reason: match rule.reason {
                Some("FieldValueForbidden") => Reason::Forbidden,
                Some("FieldValueRequired") => Reason::Required,
                Some("FieldValueDuplicate") => Reason::Duplicate,
                _ => Reason::Invalid,
            },
            field_path: text(rule.field_path).map(|path| FieldPath::new(path, node)).unwrap_or_default(),
            optional_old_self: rule.optional_old_self == Some(true),
        })
    }

    fn broken(&self, bindings: Bindings, meter: &mut Meter, path: &Path) -> Violation {
        let computed = self.message_program.as_ref().and_then(|program| {
            let bindings = Bindings { old_is_optional: false, ..bindings };
            let text = program.compiled().ok()?.text(bindings, meter)?;
            let text = text.trim();
            let is_usable = (1..=MAX_MESSAGE_BYTES).contains(&text.len()) && !text.contains('\n');
            is_usable.then(|| text.to_owned())
        });
        let message = computed.or_else(|| self.message.clone());
        let message = message.unwrap_or_else(|| format!("failed rule: {}", self.one_line()));
        let mut violation = Violation::new(path, self.reason, message);
        if !self.field_path.steps.is_empty() {
            violation.field = path.field(&self.field_path.spelling).spelling();
            violation.path.extend_from_slice(&self.field_path.steps);
        }
        violation
    }

    fn failed(&self, failure: &Failure, path: &Path) -> Violation {
        let (reason, what) = match failure {
            Failure::Error(error) => (Reason::Invalid, error.to_string()),
            Failure::Unsupported(why) => (Reason::NotChecked, format!("not checked: {why}")),
            Failure::OverBudget => (Reason::NotChecked, "not checked, nor any later rule: over the cost limit".into()),
        };
        Violation::new(path, reason, format!("{what}, in the rule: {}", self.one_line()))
    }

    fn one_line(&self) -> String {
        self.program.source.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

impl FieldPath {
    /// Reads steps of the forms `.name` and `['name']`.
    fn new(text: &str, node: &Node) -> Self {
        let mut path = Self::default();
        let mut node = Some(node);
        for step in go_regex!(r"\.([^.\[\]]+)|\['((?:[^'\\]|\\.)*)'\]").captures_iter(text) {
            let name = match step.get(1) {
                Some(plain) => plain.as_str().to_owned(),
                None => go_regex!(r"\\(.)").replace_all(&step[2], "$1").into_owned(),
            };
            path.spelling += &match node.and_then(Node::values) {
                Some(_) => format!("[{name}]"),
                None if path.steps.is_empty() => name.clone(),
                None => format!(".{name}"),
            };
            node = node.and_then(|node| node.child(&name));
            path.steps.push(Step::Key(name));
        }
        path
    }
}

pub(crate) fn check(object: &Value, old: Option<&Value>, root: &Node, found: &mut Vec<Violation>) {
    if root.contains.rules && found.iter().any(|violation| violation.reason.blocks_rules()) {
        let message = "the CRD's rules are not checked until the other faults are mended";
        found.push(Violation::new(&Path::Root, Reason::NotChecked, message));
    } else if root.contains.rules {
        let mut check = Check { meter: Meter::default(), found };
        check.node(object, old, root, None, &Path::Root);
    }
}

/// The nearest value at or above a rule that also exists in the stored object.
struct Pair<'a> {
    new: &'a Value,
    old: &'a Value,
    node: &'a Node,
    unchanged: OnceCell<bool>,
}

impl Pair<'_> {
    fn is_unchanged(&self) -> bool {
        *self.unchanged.get_or_init(|| is_unchanged(self.new, self.old, self.node))
    }
}

struct Check<'a> {
    meter: Meter,
    found: &'a mut Vec<Violation>,
}

impl Check<'_> {
    fn part(&mut self, new: &Value, old: Option<&Value>, node: &Node, above: Option<&Pair>, path: &Path) {
        if node.contains.rules && !new.is_null() {
            let pair = old.map(|old| Pair { new, old, node, unchanged: OnceCell::new() });
            self.node(new, old, node, pair.as_ref().or(above), path);
        }
    }

    fn node(&mut self, value: &Value, old: Option<&Value>, node: &Node, pair: Option<&Pair>, path: &Path) {
        let old = old.filter(|old| !old.is_null());
        for rule in &node.rules {
            let bindings = Bindings { value, old, node, old_is_optional: rule.optional_old_self };
            self.rule(rule, bindings, pair, path);
        }
        match (value, &node.items) {
            (Value::Object(fields), _) => {
                for (key, field) in fields {
                    if let Some((child, path)) = node.child_at(path, key) {
                        self.part(field, old.and_then(|old| old.get(key)), child, pair, &path);
                    }
                }
            }
            (Value::Array(items), Some(item_node)) if item_node.contains.rules => {
                let old_items = OldItems::new(old, node);
                for (index, item) in items.iter().enumerate() {
                    let old = old_items.as_ref().and_then(|old| old.paired_with(item));
                    self.part(item, old, item_node, pair, &path.index(index));
                }
            }
            _ => {}
        }
    }

    fn rule(&mut self, rule: &Rule, bindings: Bindings, pair: Option<&Pair>, path: &Path) {
        if self.meter.is_spent() {
            return;
        }
        let compiled = match rule.program.compiled() {
            Ok(compiled) => compiled,
            Err(why) => return self.found.push(rule.failed(&Failure::Unsupported(why.into()), path)),
        };
        if compiled.uses_old_self && bindings.old.is_none() && !rule.optional_old_self {
            return;
        }
        match compiled.holds(bindings, &mut self.meter) {
            Ok(true) => {}
            // Transition rules are never forgiven, nor are rules that end in an error.
            Ok(false) if !compiled.uses_old_self && pair.is_some_and(Pair::is_unchanged) => {}
            Ok(false) => self.found.push(rule.broken(bindings, &mut self.meter, path)),
            Err(failure) => self.found.push(rule.failed(&failure, path)),
        }
    }
}
