//! Finds the macros in the `cel` crate's syntax tree.

use cel::IdedExpr as Syntax;
use cel::common::ast::{self, CallExpr, ComprehensionExpr, LiteralValue};

use super::expr::LoopKind;

/// A macro, whether or not the parser has expanded it.
pub(super) struct Macro<'s> {
    pub kind: LoopKind,
    pub range: &'s Syntax,
    pub variables: Vec<&'s str>,
    pub filter: Option<&'s Syntax>,
    pub body: &'s Syntax,
}

/// Recovers a standard macro from the fold that the parser makes of it. Run as written, the fold
/// would copy its list at every step.
pub(super) fn expanded(fold: &ComprehensionExpr) -> Option<Macro<'_>> {
    fn operands(syntax: &Syntax) -> &[Syntax] {
        if let ast::Expr::Call(call) = &syntax.expr { &call.args } else { &[] }
    }
    fn appended(step: &[Syntax]) -> Option<&Syntax> {
        if let ast::Expr::List(list) = &step.get(1)?.expr { list.elements.first() } else { None }
    }
    let (kind, filter, body) = match (&fold.accu_init.expr, operands(&fold.loop_step)) {
        (ast::Expr::Literal(LiteralValue::Boolean(start)), [_, test]) => {
            (if *start.inner() { LoopKind::All } else { LoopKind::Exists }, None, test)
        }
        (ast::Expr::Literal(LiteralValue::Int(_)), [test, _, _]) => (LoopKind::ExistsOne, None, test),
        (ast::Expr::List(_), [test, step, _]) => (LoopKind::ToList, Some(test), appended(operands(step))?),
        (ast::Expr::List(_), step) => (LoopKind::ToList, None, appended(step)?),
        _ => return None,
    };
    Some(Macro { kind, range: &fold.iter_range, variables: vec![&fold.iter_var], filter, body })
}

/// The macros of Kubernetes' extensions, which the parser takes for calls.
pub(super) fn unexpanded(call: &CallExpr) -> Option<Macro<'_>> {
    let (kind, variable_count) = match (call.func_name.as_str(), call.args.len()) {
        ("all", 3) => (LoopKind::All, 2),
        ("exists", 3) => (LoopKind::Exists, 2),
        ("existsOne" | "exists_one", 3) => (LoopKind::ExistsOne, 2),
        ("transformList", 3 | 4) => (LoopKind::ToList, 2),
        ("transformMap", 3 | 4) => (LoopKind::ToMap, 2),
        ("transformMapEntry", 3 | 4) => (LoopKind::ToMapEntries, 2),
        ("sortBy", 2) => (LoopKind::SortBy, 1),
        ("optMap", 2) => (LoopKind::OptionalMap, 1),
        ("optFlatMap", 2) => (LoopKind::OptionalFlatMap, 1),
        _ => return None,
    };
    let (variables, rest) = call.args.split_at(variable_count);
    let (body, filter) = rest.split_last()?;
    let names = variables.iter().map(|variable| match &variable.expr {
        ast::Expr::Ident(name) => Some(name.as_str()),
        _ => None,
    });
    let variables = names.collect::<Option<_>>()?;
    Some(Macro { kind, range: call.target.as_deref()?, variables, filter: filter.first(), body })
}
