//! `x-kubernetes-validations`: which rules run where, and what their failures say.

mod definition;
mod excess;
mod field_path;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ptr;

use crds_schema::{Type, ValidationRule};
use serde_json::Value;

pub(crate) use self::definition::check_definitions;
use self::field_path::FieldPath;
use crate::cel::{self, Bindings, Failure, Meter, Program};
use crate::path::Path;
use crate::ratchet::{OldItems, is_unchanged};
use crate::release::Release;
use crate::schema::{Constraint, Node};
use crate::violation::{Reason, Violation};

/// The server falls back to `message` when a `messageExpression` gives more.
const MAX_MESSAGE_BYTES: usize = 5 * 1024;

const REASONS: [(&str, Reason); 4] = [
    ("FieldValueInvalid", Reason::Invalid),
    ("FieldValueForbidden", Reason::Forbidden),
    ("FieldValueRequired", Reason::Required),
    ("FieldValueDuplicate", Reason::Duplicate),
];

pub(crate) struct Rule {
    program: Program,
    message: Option<String>,
    message_program: Option<Program>,
    reason: Reason,
    field_path: Option<FieldPath>,
    optional_old_self: bool,
}

fn reason_named(wanted: &str) -> Option<Reason> {
    REASONS.iter().find(|(name, _)| *name == wanted).map(|(_, reason)| *reason)
}

impl Rule {
    /// `None` if there is no expression.
    pub fn new(rule: ValidationRule, node: &Node) -> Option<Self> {
        let unless_blank = |text| Some(text).filter(|text: &&str| !text.trim().is_empty());
        let optional_old_self = rule.optional_old_self == Some(true);
        Some(Self {
            program: Program::condition(unless_blank(rule.expression)?, optional_old_self),
            message: unless_blank(rule.message).map(|message| message.trim().to_owned()),
            message_program: unless_blank(rule.message_expression).map(|it| Program::message(it, optional_old_self)),
            reason: rule.reason.and_then(reason_named).unwrap_or(Reason::Invalid),
            field_path: FieldPath::new(rule.field_path, node).ok(),
            optional_old_self,
        })
    }

    fn broken(&self, bindings: Bindings, meter: &mut Meter, path: &Path) -> Violation {
        let computed = self.message_program.as_ref().and_then(|program| {
            let bindings = Bindings { old_is_optional: false, ..bindings };
            let text = program.compiled(bindings.node).ok()?.text(bindings, meter)?;
            let text = text.trim();
            let is_usable = (1..=MAX_MESSAGE_BYTES).contains(&text.len()) && !text.contains('\n');
            is_usable.then(|| text.to_owned())
        });
        let message = computed.or_else(|| self.message.clone());
        let message = message.unwrap_or_else(|| format!("failed rule: {}", self.one_line()));
        let violation = Violation::new(path, self.reason, message);
        match &self.field_path {
            Some(field_path) => field_path.blame(violation, path),
            None => violation,
        }
    }

    /// For a rule that has no value. The CRD's message says what the rule is for.
    fn failed(&self, failure: &Failure, path: &Path) -> Violation {
        let (reason, effect) = match failure {
            Failure::Error(_) => (Reason::Invalid, ""),
            Failure::Unsupported(_) => (Reason::NotChecked, "not checked: "),
            Failure::OverBudget => (Reason::NotChecked, "not checked, nor any later rule: "),
        };
        let failure = format!("{effect}{failure}, in the rule: {}", self.one_line());
        let message = match &self.message {
            Some(message) => format!("{message} ({failure})"),
            None => failure,
        };
        Violation::new(path, reason, message)
    }

    fn one_line(&self) -> String {
        self.program.source.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// A node that has rules at or below it, with the schema by which those read its value. The two differ
/// in a resource's metadata.
#[derive(Clone, Copy)]
struct Scope<'a> {
    node: &'a Node,
    seen: &'a Node,
}

impl<'a> Scope<'a> {
    fn new(node: &'a Node) -> Self {
        Self { node, seen: node }
    }

    /// `None` where no rule runs. The server skips those below what a rule cannot see.
    fn part(self, part: &'a Node, key: Option<&str>) -> Option<Self> {
        let is_free_form = self.node.ty == Type::Any && self.node.preserves_unknown;
        match key {
            _ if !part.contains.rules || is_free_form => None,
            Some(key) if self.node.is_resource || !ptr::eq(self.node, self.seen) => {
                Some(Self { node: part, seen: cel::schema_of(self.seen, key)? })
            }
            _ => Some(Self::new(part)),
        }
    }
}

/// Compiles every expression that can run, and lists those that differ.
pub(crate) fn constraints(root: &Node) -> impl Iterator<Item = Constraint<'_>> {
    let (mut scopes, mut distinct) = (vec![Scope::new(root)], BTreeSet::new());
    while let Some(scope @ Scope { node, seen }) = scopes.pop() {
        let programs = node.rules.iter().flat_map(|rule| rule.message_program.iter().chain([&rule.program]));
        distinct.extend(programs.map(|it| (&*it.source, it.compiled(seen).err().map(Failure::as_str))));
        scopes.extend(node.properties.iter().filter_map(|(key, part)| scope.part(part, Some(key))));
        scopes.extend(node.values().into_iter().chain(node.items.as_deref()).filter_map(|part| scope.part(part, None)));
    }
    distinct.into_iter().map(|(source, error)| Constraint { source, error })
}

pub(crate) fn check(object: &Value, old: Option<&Value>, root: &Node, release: &Release, found: &mut Vec<Violation>) {
    if root.contains.rules && found.iter().any(|violation| violation.reason.blocks_rules()) {
        let message = "the CRD's rules are not checked until the other faults are mended";
        found.push(Violation::new(&Path::Root, Reason::NotChecked, message));
    } else if root.contains.rules {
        let mut check = Check { meter: Meter::new(release), found };
        check.node(object, old, Scope::new(root), None, &Path::Root);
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
    fn part(&mut self, new: &Value, old: Option<&Value>, scope: Scope, above: Option<&Pair>, path: &Path) {
        if !new.is_null() {
            let pair = old.map(|old| Pair { new, old, node: scope.node, unchanged: OnceCell::new() });
            self.node(new, old, scope, pair.as_ref().or(above), path);
        }
    }

    fn node(&mut self, value: &Value, old: Option<&Value>, scope: Scope, pair: Option<&Pair>, path: &Path) {
        let (node, old) = (scope.node, old.filter(|old| !old.is_null()));
        for rule in &node.rules {
            let bindings = Bindings { value, old, node: scope.seen, old_is_optional: rule.optional_old_self };
            self.rule(rule, bindings, pair, path);
        }
        match (value, &node.items) {
            (Value::Object(fields), _) => {
                for (key, field) in fields {
                    if let Some((child, path)) = node.child_at(path, key)
                        && let Some(child) = scope.part(child, Some(key))
                    {
                        self.part(field, old.and_then(|old| old.get(key)), child, pair, &path);
                    }
                }
            }
            (Value::Array(items), Some(item_node)) => {
                let Some(item_scope) = scope.part(item_node, None) else { return };
                let old_items = OldItems::new(old, node);
                for (index, item) in items.iter().enumerate() {
                    let old = old_items.as_ref().and_then(|old| old.paired_with(item));
                    self.part(item, old, item_scope, pair, &path.index(index));
                }
            }
            _ => {}
        }
    }

    fn rule(&mut self, rule: &Rule, bindings: Bindings, pair: Option<&Pair>, path: &Path) {
        if self.meter.is_spent() {
            return;
        }
        let compiled = match rule.program.compiled(bindings.node) {
            Ok(compiled) => compiled,
            Err(why) => return self.found.push(rule.failed(&Failure::Unsupported(why.as_str().into()), path)),
        };
        if let Some(why) = compiled.dialect.refusal_when_stored(&self.meter.release) {
            return self.found.push(rule.failed(&Failure::Unsupported(why.into()), path));
        }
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
