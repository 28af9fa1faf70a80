//! Parses with the `cel` crate, within limits, and finds the macros and names in its tree.

use cel::IdedExpr as Syntax;
use cel::common::ast::{self, CallExpr, ComprehensionExpr, LiteralValue};
use cel::parser::pratt_parser::{Lexer, PrattParser, TokenKind};

use super::expr::LoopKind;
use super::{Failure, Outcome};

/// The server's own limit.
pub(super) const MAX_CHARACTERS: usize = 100_000;
/// The server's own limit, which it applies to fewer kinds of nesting.
pub(super) const MAX_DEPTH: u16 = 250;
/// The parser copies what it has read at each call, so characters times parentheses is its work.
const MAX_PARSER_WORK: usize = 100_000_000;

pub(super) fn parse(source: &str) -> Outcome<Syntax> {
    let characters = source.chars().count();
    if characters > MAX_CHARACTERS {
        return Err(Failure::error(format!("the expression has more than {MAX_CHARACTERS} characters")));
    }
    if characters * source.matches('(').count() > MAX_PARSER_WORK {
        return Err(Failure::unsupported("the expression has too many parentheses for its length"));
    }
    if is_too_deep(source) {
        return Err(Failure::error(format!("the expression has brackets nested {MAX_DEPTH} deep")));
    }
    parser().enable_ident_escape_syntax(true).parse(source).map_err(|failure| {
        let first = failure.errors.first();
        Failure::error(first.map_or_else(String::new, |error| match error.pos {
            (0, _) => error.msg.clone(),
            (line, column) => format!("{} (line {line}, column {column})", error.msg),
        }))
    })
}

/// The parser doesn't count parentheses that only group, but the server does.
fn is_too_deep(source: &str) -> bool {
    let (mut lexer, mut depth) = (Lexer::new(source), 0u16);
    while depth < MAX_DEPTH {
        match lexer.lex().kind {
            TokenKind::TokLeftParen | TokenKind::TokLeftBracket | TokenKind::TokLeftBrace => depth += 1,
            TokenKind::TokRightParen | TokenKind::TokRightBracket | TokenKind::TokRightBrace => {
                depth = depth.saturating_sub(1)
            }
            TokenKind::TokEnd | TokenKind::TokError => return false,
            _ => {}
        }
    }
    true
}

/// Whether an expression that parses needs backticks for that. Its tree doesn't show them.
pub(super) fn has_quoted_field(source: &str) -> bool {
    source.contains('`') && parser().parse(source).is_err()
}

fn parser() -> PrattParser {
    PrattParser::new().enable_optional_syntax(true).max_recursion_depth(MAX_DEPTH)
}

/// `a.b.c` with at most `parts` parts.
pub(super) fn qualified_name(syntax: &Syntax, parts: usize) -> Option<String> {
    match &syntax.expr {
        ast::Expr::Ident(name) => Some(name.trim_start_matches('.').to_owned()),
        ast::Expr::Select(select) if parts > 1 && !select.test => {
            Some(format!("{}.{}", qualified_name(&select.operand, parts - 1)?, select.field))
        }
        _ => None,
    }
}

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
