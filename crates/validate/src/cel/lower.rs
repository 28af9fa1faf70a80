//! From text, through the `cel` crate's syntax tree, to an [`Expr`].

use std::thread;

use cel::IdedExpr as Syntax;
use cel::common::ast::{self, CallExpr, ComprehensionExpr, EntryExpr, LiteralValue, operators};
use cel::parser::PrattParser;

use super::expr::{Call, Element, Expr, Literal, Loop, LoopKind, Operator};
use super::{Compiled, data, functions, value};
use crate::go;

/// Parsing a chain of calls takes quadratic time. Real rules stay under a seventh of this.
const MAX_CHARACTERS: usize = 10_000;
/// The server's own limit.
const MAX_NESTING: u16 = 250;
/// Keeps evaluation within a small stack.
const MAX_DEPTH: usize = 100;
/// Each container that an expression builds can wrap the one before.
const MAX_CONTAINERS: usize = 100;

type Lowered<T = Expr> = Result<T, String>;

pub(super) fn compile(source: &str) -> Lowered<Compiled> {
    if source.chars().count() > MAX_CHARACTERS {
        return Err(format!("the expression has more than {MAX_CHARACTERS} characters"));
    }
    // The parser doesn't limit chains such as `a.b.c`, and its trees recurse when they are dropped.
    let roomy = thread::Builder::new().stack_size(64 << 20);
    thread::scope(|scope| {
        let compiling = roomy.spawn_scoped(scope, || parse_and_lower(source)).map_err(|error| error.to_string())?;
        compiling.join().unwrap_or_else(|_| Err("the parser failed".to_owned()))
    })
}

fn parse_and_lower(source: &str) -> Lowered<Compiled> {
    let parser = PrattParser::new().enable_optional_syntax(true).max_recursion_depth(MAX_NESTING);
    let syntax = parser
        .parse(source)
        .map_err(|failure| failure.errors.first().map(|error| error.msg.clone()).unwrap_or_default())?;
    let mut lowering = Lowering::default();
    let expr = lowering.expr(&syntax)?;
    Ok(Compiled { expr, uses_old_self: lowering.uses_old_self })
}

#[derive(Default)]
struct Lowering<'s> {
    variables: Vec<&'s str>,
    depth: usize,
    containers: usize,
    uses_old_self: bool,
}

/// A macro, whether or not the parser has expanded it.
struct Macro<'s> {
    kind: LoopKind,
    range: &'s Syntax,
    variables: Vec<&'s str>,
    filter: Option<&'s Syntax>,
    body: &'s Syntax,
}

impl<'s> Lowering<'s> {
    fn expr(&mut self, syntax: &'s Syntax) -> Lowered {
        self.depth += 1;
        if self.depth > MAX_DEPTH || self.containers > MAX_CONTAINERS {
            return Err("the expression is too complex".to_owned());
        }
        let lowered = match &syntax.expr {
            ast::Expr::Literal(literal) => Ok(Expr::Literal(lower_literal(literal))),
            ast::Expr::Ident(name) => self.identifier(name),
            ast::Expr::Select(select) => self.select(syntax, select),
            ast::Expr::List(list) => self.list(list),
            ast::Expr::Map(map) => self.map(map),
            ast::Expr::Call(call) => self.call(call),
            ast::Expr::Comprehension(expanded) => self.repeat(expanded_macro(expanded)),
            ast::Expr::Struct(_) | ast::Expr::Unspecified => Err("messages cannot be built".into()),
        };
        self.depth -= 1;
        lowered
    }

    fn all(&mut self, syntaxes: impl IntoIterator<Item = &'s Syntax>) -> Lowered<Vec<Expr>> {
        let mut lowered = Vec::new();
        for syntax in syntaxes {
            lowered.push(self.expr(syntax)?);
        }
        Ok(lowered)
    }

    fn identifier(&mut self, name: &str) -> Lowered {
        if let Some(slot) = self.variables.iter().rposition(|variable| *variable == name) {
            return Ok(Expr::Variable(slot));
        }
        self.uses_old_self |= name == "oldSelf";
        match name {
            "self" => Ok(Expr::SelfValue),
            "oldSelf" => Ok(Expr::OldSelf),
            _ => type_named(name).ok_or_else(|| format!("unknown name {name}")),
        }
    }

    fn select(&mut self, syntax: &Syntax, select: &'s ast::SelectExpr) -> Lowered {
        if let Some(ty) = self.qualified_name(syntax, 3).and_then(|name| type_named(&name)) {
            return Ok(ty);
        }
        let operand = Box::new(self.expr(&select.operand)?);
        let field = data::field(&select.field);
        Ok(if select.test { Expr::Has(operand, field) } else { Expr::Select(operand, field) })
    }

    /// `a.b.c` with at most `parts` parts, unless `a` is a loop's variable.
    fn qualified_name(&self, syntax: &Syntax, parts: usize) -> Option<String> {
        match &syntax.expr {
            ast::Expr::Ident(name) if !self.variables.contains(&name.as_str()) => Some(name.clone()),
            ast::Expr::Select(select) if parts > 1 => {
                Some(format!("{}.{}", self.qualified_name(&select.operand, parts - 1)?, select.field))
            }
            _ => None,
        }
    }

    fn list(&mut self, list: &'s ast::ListExpr) -> Lowered {
        let elements = self
            .all(&list.elements)?
            .into_iter()
            .enumerate()
            .map(|(index, value)| Element { value, is_optional: list.optional_indices.contains(&index) });
        Ok(self.container(Expr::List(elements.collect())))
    }

    fn map(&mut self, map: &'s ast::MapExpr) -> Lowered {
        let mut entries = Vec::new();
        for entry in &map.entries {
            if let EntryExpr::MapEntry(entry) = &entry.expr {
                let value = Element { value: self.expr(&entry.value)?, is_optional: entry.optional };
                entries.push((self.expr(&entry.key)?, value));
            }
        }
        Ok(self.container(Expr::Map(entries)))
    }

    fn container(&mut self, expr: Expr) -> Expr {
        self.containers += usize::from(!expr.is_constant());
        expr
    }

    fn call(&mut self, call: &'s CallExpr) -> Lowered {
        if let Some(unexpanded) = unexpanded_macro(call) {
            return self.repeat(Some(unexpanded));
        }
        let namespaced = (call.target.as_ref().and_then(|target| self.qualified_name(target, 1)))
            .map(|namespace| format!("{namespace}.{}", call.func_name))
            .filter(|name| functions::exists(name));
        let receiver = call.target.as_deref().filter(|_| namespaced.is_none());
        let name = namespaced.unwrap_or_else(|| call.func_name.clone());
        self.containers += usize::from(name.starts_with("optional."));
        let arguments = self.all(receiver.into_iter().chain(&call.args))?;
        application(name, receiver.is_some(), arguments)
    }

    fn repeat(&mut self, found: Option<Macro<'s>>) -> Lowered {
        let Macro { kind, range, variables, filter, body } = found.ok_or("unknown macro")?;
        let range = self.expr(range)?;
        let outer = self.variables.len();
        self.variables.extend(&variables);
        let filter = self.all(filter)?.pop();
        let body = self.expr(body)?;
        self.variables.truncate(outer);
        let is_test = matches!(kind, LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne);
        self.containers += usize::from(!is_test);
        let has_two_variables = variables.len() == 2;
        Ok(Expr::Loop(Box::new(Loop { kind, range, has_two_variables, filter, body })))
    }
}

fn lower_literal(literal: &LiteralValue) -> Literal {
    match literal {
        LiteralValue::Null => Literal::Null,
        LiteralValue::Boolean(value) => Literal::Bool(*value.inner()),
        LiteralValue::Int(value) => Literal::Int(*value.inner()),
        LiteralValue::UInt(value) => Literal::Uint(*value.inner()),
        LiteralValue::Double(value) => Literal::Double(*value.inner()),
        LiteralValue::String(value) => Literal::String(value.inner().into()),
        LiteralValue::Bytes(value) => Literal::Bytes(value.inner().into()),
    }
}

fn type_named(name: &str) -> Option<Expr> {
    value::TYPE_NAMES.iter().find(|known| **known == name).map(|name| Expr::Literal(Literal::Type(name)))
}

/// An operator or a function, applied to arguments.
fn application(name: String, is_member: bool, mut arguments: Vec<Expr>) -> Lowered {
    fn exactly<const N: usize>(arguments: Vec<Expr>) -> Lowered<Box<[Expr; N]>> {
        arguments.try_into().map_err(|_| "wrong number of arguments".to_owned())
    }
    Ok(match name.as_str() {
        operators::LOGICAL_AND => Expr::Logic { decided_by: false, operands: exactly(arguments)? },
        operators::LOGICAL_OR => Expr::Logic { decided_by: true, operands: exactly(arguments)? },
        operators::LOGICAL_NOT if let Some(operand) = arguments.pop() => Expr::Not(Box::new(operand)),
        operators::CONDITIONAL => Expr::Conditional(exactly(arguments)?),
        operators::INDEX => Expr::Index(exactly(arguments)?),
        operators::OPT_INDEX | operators::OPT_SELECT => Expr::OptionalIndex(exactly(arguments)?),
        "or" | "orValue" => Expr::Fallback { unwraps: name == "orValue", operands: exactly(arguments)? },
        _ if let Some(operator) = binary_operator(&name) => Expr::Binary(operator, exactly(arguments)?),
        _ if functions::exists(&name) => {
            let regex = match arguments.get(1) {
                Some(Expr::Literal(Literal::String(pattern))) if functions::takes_pattern(&name) => {
                    Some(go::regex::compile(pattern)?)
                }
                _ => None,
            };
            Expr::Call(Box::new(Call { name, is_member, arguments, regex }))
        }
        _ => return Err(format!("unknown function {name}")),
    })
}

fn binary_operator(name: &str) -> Option<Operator> {
    Some(match name {
        operators::EQUALS => Operator::Equal,
        operators::NOT_EQUALS => Operator::NotEqual,
        operators::LESS => Operator::Less,
        operators::LESS_EQUALS => Operator::LessOrEqual,
        operators::GREATER => Operator::Greater,
        operators::GREATER_EQUALS => Operator::GreaterOrEqual,
        operators::IN => Operator::In,
        operators::ADD => Operator::Add,
        operators::SUBSTRACT => Operator::Subtract,
        operators::MULTIPLY => Operator::Multiply,
        operators::DIVIDE => Operator::Divide,
        operators::MODULO => Operator::Remainder,
        _ => return None,
    })
}

/// Recovers a standard macro from the fold that the parser makes of it. Run as written, the fold
/// would copy its list at every step.
fn expanded_macro(fold: &ComprehensionExpr) -> Option<Macro<'_>> {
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
fn unexpanded_macro(call: &CallExpr) -> Option<Macro<'_>> {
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
