//! The parts of the language that only some releases of Kubernetes compile. We compile them all, once.

use super::check::Checked;
use super::expr::{Expr, Form, LoopKind};
use super::types::INT;
use crate::release::{Change, Release};

/// Which of those parts an expression has.
#[derive(Default)]
pub(crate) struct Dialect {
    newer_list_function: Option<&'static str>,
    has_duration_of_int: bool,
    has_quoted_field: bool,
}

impl Dialect {
    pub(super) fn of(expr: &Expr, checked: &Checked, has_quoted_field: bool) -> Self {
        let mut dialect = Self { has_quoted_field, ..Self::default() };
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            match &expr.form {
                Form::Loop(it) if it.kind == LoopKind::SortBy => dialect.newer_list_function = Some("sortBy"),
                Form::Call(call) if call.function.is_newer => dialect.newer_list_function = Some(call.function.name),
                Form::Call(call) if call.function.name == "duration" => {
                    dialect.has_duration_of_int |= *checked.type_of(&call.arguments[0]) == INT;
                }
                _ => {}
            }
            pending.extend(expr.parts());
        }
        dialect
    }

    /// Why the release cannot run the expression of a CRD that it has.
    pub fn refusal_when_stored(&self, release: &Release) -> Option<&'static str> {
        if self.has_quoted_field && !release.has(Change::QuotedFields) {
            return Some("a field's name cannot stand in backticks");
        }
        (self.has_duration_of_int && release.has(Change::NoDurationOfInt))
            .then_some("duration cannot be applied to (int)")
    }

    /// A release runs new functions before it takes them, so that a cluster can go back to it.
    pub(super) fn refusal_when_new(&self, release: &Release) -> Option<String> {
        let too_new = self.newer_list_function.filter(|_| !release.has(Change::NewerListFunctions));
        let refusal = too_new.map(|name| format!("a new CRD cannot use {name}()"));
        refusal.or_else(|| self.refusal_when_stored(release).map(str::to_owned))
    }
}
