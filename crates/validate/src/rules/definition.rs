//! The server's verdict on the rules of a new CRD.

use std::cmp::Reverse;

use crds_schema::{Additional, ListType, Schema, Type, ValidationRule};

use super::field_path::FieldPath;
use super::{REASONS, Rule, excess, reason_named};
use crate::cel::{Amount, Cause, Declared, Failure, Program};
use crate::path::Path;
use crate::release::Release;
use crate::schema::{Compiler, Node};
use crate::violation::{Reason, Violation};

const MAX_COST_PER_EXPRESSION: u64 = 10_000_000;
const MAX_COST_PER_SCHEMA: u64 = 100_000_000;
/// Where a schema costs too much, the server names this many expressions, if each is 1% of the limit.
const MAX_CONTRIBUTORS: usize = 4;

/// Checks every rule of one version. `path` leads to its `openAPIV3Schema`.
pub(crate) fn check_definitions(schema: &Schema, release: &Release, path: &Path, found: &mut Vec<Violation>) {
    let mut root = Compiler::default().node(schema);
    root.is_resource = true;
    let place = Place {
        schema,
        node: &root,
        scope: Declared::new(&root),
        is_below_rule: false,
        is_cut_off: false,
        field: String::new(),
        count: Count::AtMost(1.into()),
        unpaired_list: None,
    };
    let mut check = Check { release, found, costs: Vec::new() };
    check.place(&place, path);
    check.total(path);
}

/// A node of the schema, with what its rules inherit from those above it.
struct Place<'a> {
    schema: &'a Schema<'a>,
    node: &'a Node,
    /// The type of `self`.
    scope: Declared<'a>,
    is_below_rule: bool,
    /// Below a rule, the server derives each type from the one above it, and here that chain is broken.
    is_cut_off: bool,
    /// Its name in an object, such as `spec.ports[*]`.
    field: String,
    count: Count,
    /// The first list above it whose items cannot be paired with stored ones.
    unpaired_list: Option<String>,
}

/// How many values one object can have at a place.
#[derive(Clone)]
enum Count {
    AtMost(Amount),
    /// Because of these.
    Unbounded(Vec<Cause>),
}

impl<'a> Place<'a> {
    fn below(&self, schema: &'a Schema, node: &'a Node, field: String) -> Self {
        let is_below_rule = self.is_below_rule || self.schema.rules().len() > 0;
        let is_cut_off = self.is_cut_off || (is_below_rule && !self.scope.is_typed());
        let (count, unpaired_list) = (self.count_below(), self.unpaired_list.clone());
        Self { schema, node, scope: Declared::new(node), is_below_rule, is_cut_off, field, count, unpaired_list }
    }

    fn property(&self, name: &str, schema: &'a Schema) -> Self {
        let field = if self.field.is_empty() { name.to_owned() } else { format!("{}.{name}", self.field) };
        let mut place = self.below(schema, &self.node.properties[name], field);
        // Below another rule, `self` is what that rule sees there, which differs for a resource's metadata.
        place.scope = self.scope.property(name).filter(|_| place.is_below_rule).unwrap_or(place.scope);
        place
    }

    /// The items or the values, which only a node of the type `container` has.
    fn members(&self, container: Type, schema: &'a Schema, node: &'a Node) -> Self {
        let mut place = self.below(schema, node, format!("{}[*]", self.field));
        place.is_cut_off |= place.is_below_rule && self.node.ty != container;
        place
    }

    fn count_below(&self) -> Count {
        let (keyword, max) = match (self.schema.written_type(), &self.node.additional) {
            (Type::Array, _) => ("maxItems", self.node.item_count.max),
            (Type::Object, Additional::Schema(_) | Additional::Allowed | Additional::Forbidden) => {
                ("maxProperties", self.node.property_count.max)
            }
            _ => return self.count.clone(),
        };
        let field = self.field.clone();
        match (self.count.clone(), max) {
            (Count::AtMost(count), Some(max)) => {
                Count::AtMost(count * Amount::caused(max, Cause::Declared { field, keyword }))
            }
            (Count::AtMost(_), None) => Count::Unbounded(vec![Cause::Missing { field, keyword }]),
            (Count::Unbounded(causes), None) => {
                Count::Unbounded([causes, vec![Cause::Missing { field, keyword }]].concat())
            }
            (unbounded, Some(_)) => unbounded,
        }
    }

    fn max_count(&self) -> Amount {
        match self.count.clone() {
            Count::AtMost(count) => count,
            Count::Unbounded(causes) => Amount { value: self.scope.max_count(), causes: causes.into_iter().collect() },
        }
    }
}

struct Check<'f> {
    release: &'f Release,
    found: &'f mut Vec<Violation>,
    /// Each expression's estimate, with the violation that would name it as a large part of the total.
    costs: Vec<(Amount, Violation)>,
}

impl Check<'_> {
    fn refuse(&mut self, path: &Path, reason: Reason, message: impl Into<String>) {
        self.found.push(Violation::new(path, reason, message));
    }

    fn place(&mut self, place: &Place, path: &Path) {
        let (Place { schema, node, .. }, rules) = (place, path.field("x-kubernetes-validations"));
        let is_typed = schema.rules().len() == 0 || (place.scope.is_typed() && !place.is_cut_off);
        if !is_typed {
            let message = if place.is_cut_off {
                "rules cannot stand below both another rule and data whose type is missing or wrong"
            } else {
                "rules cannot stand on data without a type"
            };
            self.refuse(&rules, Reason::Invalid, message);
        }
        for (index, written) in schema.rules().enumerate() {
            self.texts(written, node, &rules.index(index));
            if let Some(rule) = Rule::new(written, node).filter(|_| is_typed) {
                self.expressions(&rule, written, place, &rules.index(index));
            }
        }
        for property in &schema.properties {
            self.place(&place.property(property.key, &property.schema), &path.field("properties").key(property.key));
        }
        if let Some((schema, node)) = schema.additional.schema().zip(node.values()) {
            self.place(&place.members(Type::Object, schema, node), &path.field("additionalProperties"));
        }
        if let Some((items, item_node)) = schema.items.as_deref().zip(node.items.as_deref()) {
            let mut items = place.members(Type::Array, items, item_node);
            if !matches!(node.list_type, ListType::Map(_)) {
                items.unpaired_list.get_or_insert_with(|| place.field.clone());
            }
            self.place(&items, &path.field("items"));
        }
    }

    fn texts(&mut self, rule: ValidationRule, node: &Node, path: &Path) {
        let is_blank = |text: &str| !text.is_empty() && text.trim().is_empty();
        let has_lines = |text: &str| text.contains(['\n', '\r']);
        let (message, field_path) = (path.field("message"), path.field("fieldPath"));
        if rule.expression.trim().is_empty() {
            self.refuse(&path.field("rule"), Reason::Required, "is required");
        } else if is_blank(rule.message) || has_lines(rule.message.trim()) {
            self.refuse(&message, Reason::Invalid, "must be one line that is not blank");
        } else if rule.message.is_empty() && has_lines(rule.expression.trim()) {
            self.refuse(&message, Reason::Required, "is required, because the rule has several lines");
        }
        if is_blank(rule.message_expression) {
            self.refuse(&path.field("messageExpression"), Reason::Required, "must not be blank");
        }
        if rule.reason.is_some_and(|name| reason_named(name).is_none()) {
            let names = REASONS.map(|(name, _)| name).join(", ");
            self.refuse(&path.field("reason"), Reason::NotSupported, format!("must be one of {names}"));
        }
        if has_lines(rule.field_path) {
            self.refuse(&field_path, Reason::Invalid, "must be one line");
        } else if let Err(why) = FieldPath::new(rule.field_path, node) {
            self.refuse(&field_path, Reason::Invalid, why);
        }
    }

    fn expressions(&mut self, rule: &Rule, written: ValidationRule, place: &Place, path: &Path) {
        let rule_path = path.field("rule");
        match (self.expression(&rule.program, place, place.max_count(), &rule_path), &place.unpaired_list) {
            (Some(true), Some(list)) => {
                let message = format!(
                    "cannot use oldSelf within {list}, since only a list with x-kubernetes-list-type: map pairs its \
                     items with stored ones"
                );
                self.refuse(&rule_path, Reason::Invalid, message);
            }
            (Some(false), _) if written.optional_old_self.is_some() => {
                self.refuse(&path.field("optionalOldSelf"), Reason::Invalid, "needs a rule that uses oldSelf");
            }
            _ => {}
        }
        // The server counts a message once, however many values could need it.
        if let Some(program) = &rule.message_program {
            self.expression(program, place, 1.into(), &path.field("messageExpression"));
        }
    }

    /// Whether it uses `oldSelf`, if it compiles.
    fn expression(&mut self, program: &Program, place: &Place, count: Amount, path: &Path) -> Option<bool> {
        let review = program.review(place.scope, &place.field, self.release).inspect_err(|failure| match failure {
            Failure::Error(error) => self.refuse(path, Reason::Invalid, format!("doesn't compile: {error}")),
            _ => self.refuse(path, Reason::NotChecked, format!("not checked: {failure}")),
        });
        let review = review.ok()?;
        let cost = review.estimate * count;
        if cost.value > MAX_COST_PER_EXPRESSION {
            self.refuse(path, Reason::Forbidden, excess::describe("its", &cost, MAX_COST_PER_EXPRESSION));
        }
        let share = format!("is a large part of the schema's estimated cost, with {}", excess::figure(cost.value));
        self.costs.push((cost, Violation::new(path, Reason::Forbidden, share)));
        Some(review.uses_old_self)
    }

    fn total(mut self, path: &Path) {
        self.costs.sort_by_key(|(cost, _)| Reverse(cost.value));
        let total: Amount = self.costs.iter().map(|(cost, _)| cost.clone()).sum();
        if total.value > MAX_COST_PER_SCHEMA {
            self.refuse(path, Reason::Forbidden, excess::describe("all its rules'", &total, MAX_COST_PER_SCHEMA));
            let large = self.costs.into_iter().filter(|(cost, _)| cost.value >= MAX_COST_PER_SCHEMA / 100);
            self.found.extend(large.take(MAX_CONTRIBUTORS).map(|(_, share)| share));
        }
    }
}
