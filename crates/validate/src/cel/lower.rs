//! From the `cel` crate's syntax tree to an [`Expr`].

use cel::IdedExpr as Syntax;
use cel::common::ast::{self, CallExpr, EntryExpr, LiteralValue, operators};
use crds_schema::did_you_mean;

use super::expr::{Access, Call, Element, Expr, Field, Form, Literal, Loop, LoopKind, Select};
use super::functions::{self, Body, Function};
use super::syntax::{self, MAX_DEPTH, Macro, qualified_name};
use super::types::Type;
use super::{Failure, Outcome, declared};
use crate::go::regex::Pattern;

/// Each container that an expression builds can wrap the one before.
const MAX_CONTAINERS: usize = 250;

pub(super) struct Lowered {
    pub expr: Expr,
    pub uses_old_self: bool,
}

pub(super) fn lower(source: &str) -> Outcome<Lowered> {
    let tree = syntax::parse(source)?;
    let mut lowering = Lowering::default();
    let expr = lowering.expr(&tree)?;
    // The parser expands both spellings alike.
    if lowering.exists_one_count > source.matches(operators::EXISTS_ONE).count() {
        return Err(Failure::error("existsOne takes two variables; with one, write exists_one"));
    }
    Ok(Lowered { expr, uses_old_self: lowering.uses_old_self })
}

#[derive(Default)]
struct Lowering<'s> {
    variables: Vec<&'s str>,
    next_id: usize,
    depth: u16,
    containers: usize,
    exists_one_count: usize,
    uses_old_self: bool,
}

impl<'s> Lowering<'s> {
    fn expr(&mut self, syntax: &'s Syntax) -> Outcome<Expr> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(Failure::unsupported(format!("the expression is nested more than {MAX_DEPTH} deep")));
        }
        let form = match &syntax.expr {
            ast::Expr::Literal(literal) => Form::Literal(lower_literal(literal)),
            ast::Expr::Ident(name) => self.identifier(name)?,
            ast::Expr::Select(select) => match qualified_name(syntax, 3).and_then(|name| Type::named(&name)) {
                Some(ty) => Form::Literal(Literal::Type(ty)),
                None if select.test => self.select(&select.operand, &select.field, Access::Test)?,
                None => self.select(&select.operand, &select.field, Access::Plain)?,
            },
            ast::Expr::List(list) => self.list(list)?,
            ast::Expr::Map(map) => self.map(map)?,
            ast::Expr::Call(call) => self.call(call)?,
            ast::Expr::Comprehension(fold) => {
                let found = syntax::expanded(fold).ok_or_else(|| Failure::unsupported("the macro is unknown"))?;
                self.exists_one_count += usize::from(found.kind == LoopKind::ExistsOne);
                self.repeat(found)?
            }
            _ => return Err(Failure::unsupported("the expression builds a protobuf message")),
        };
        self.depth -= 1;
        self.finish(form)
    }

    fn finish(&mut self, form: Form) -> Outcome<Expr> {
        let mut expr = Expr { start_price: start_price(&form), form, id: self.next_id, is_constant: false };
        self.next_id += 1;
        let (can_be_constant, is_container) = match &expr.form {
            Form::Literal(_) => (true, false),
            Form::List(_) | Form::Map(_) => (true, true),
            Form::Call(call) => (call.function.is_conversion, call.function.name.starts_with("optional.")),
            Form::Loop(it) => (false, !matches!(it.kind, LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne)),
            _ => (false, false),
        };
        expr.is_constant = can_be_constant && expr.parts().iter().all(|part| part.is_constant);
        self.containers += usize::from(is_container && !expr.is_constant);
        if self.containers > MAX_CONTAINERS {
            return Err(Failure::unsupported(format!("the expression builds over {MAX_CONTAINERS} lists or maps")));
        }
        Ok(expr)
    }

    fn all(&mut self, syntaxes: impl IntoIterator<Item = &'s Syntax>) -> Outcome<Vec<Expr>> {
        syntaxes.into_iter().map(|syntax| self.expr(syntax)).collect()
    }

    fn identifier(&mut self, name: &str) -> Outcome<Form> {
        let name = name.trim_start_matches('.');
        if let Some(slot) = self.variables.iter().rposition(|variable| *variable == name) {
            return Ok(Form::Variable(slot));
        }
        self.uses_old_self |= name == "oldSelf";
        match name {
            "self" => Ok(Form::SelfValue),
            "oldSelf" => Ok(Form::OldSelf),
            _ => Type::named(name).map(|ty| Form::Literal(Literal::Type(ty))).ok_or_else(|| {
                let known = self.variables.iter().copied().chain(["self", "oldSelf"]);
                Failure::error(format!("unknown name {name:?}{}", did_you_mean(name, known)))
            }),
        }
    }

    fn select(&mut self, owner: &'s Syntax, name: &str, access: Access) -> Outcome<Form> {
        let field = Field { key: name.into(), property: declared::unescape(name).into(), is_text: false };
        Ok(Form::Select(Box::new(Select { owner: self.expr(owner)?, field, access })))
    }

    fn list(&mut self, list: &'s ast::ListExpr) -> Outcome<Form> {
        let is_optional = |index| list.optional_indices.binary_search(&index).is_ok();
        let elements = self.all(&list.elements)?.into_iter().enumerate();
        Ok(Form::List(elements.map(|(index, value)| Element { value, is_optional: is_optional(index) }).collect()))
    }

    fn map(&mut self, map: &'s ast::MapExpr) -> Outcome<Form> {
        let mut entries = Vec::new();
        for entry in &map.entries {
            if let EntryExpr::MapEntry(entry) = &entry.expr {
                let key = self.expr(&entry.key)?;
                entries.push((key, Element { value: self.expr(&entry.value)?, is_optional: entry.optional }));
            }
        }
        Ok(Form::Map(entries))
    }

    fn call(&mut self, call: &'s CallExpr) -> Outcome<Form> {
        let name = call.func_name.trim_start_matches('.');
        if let Some(found) = syntax::unexpanded(call) {
            self.exists_one_count += usize::from(name == operators::EXISTS_ONE);
            return self.repeat(found);
        }
        if let (operators::OPT_SELECT, [owner, field]) = (name, &*call.args)
            && let ast::Expr::Literal(LiteralValue::String(field)) = &field.expr
        {
            return self.select(owner, field.inner(), Access::Optional);
        }
        let namespace = call.target.as_ref().and_then(|target| qualified_name(target, 1));
        match (namespace.and_then(|namespace| functions::named(&format!("{namespace}.{name}"))), functions::named(name))
        {
            (Some(function), _) => self.apply(function, None, &call.args),
            (None, Some(function)) => self.apply(function, call.target.as_deref(), &call.args),
            _ => Err(Failure::error(format!("unknown function {name:?}{}", did_you_mean(name, functions::names())))),
        }
    }

    fn apply(
        &mut self,
        function: &'static Function,
        receiver: Option<&'s Syntax>,
        rest: &'s [Syntax],
    ) -> Outcome<Form> {
        let arguments = self.all(receiver.into_iter().chain(rest))?;
        let pattern = arguments.get(1).filter(|_| matches!(function.body, Body::Search(_)));
        Ok(Form::Call(Box::new(Call {
            function,
            is_member: receiver.is_some(),
            pattern: pattern.and_then(Expr::literal_text).map(Pattern::new),
            arguments,
            overloads: Vec::new(),
            body: &function.body,
            price: function.cost.price,
        })))
    }

    fn repeat(&mut self, Macro { kind, range, variables, filter, body }: Macro<'s>) -> Outcome<Form> {
        if variables.contains(&"__result__") || matches!(variables[..], [first, second] if first == second) {
            return Err(Failure::error(format!("a macro cannot have the variables {}", variables.join(" and "))));
        }
        let range = self.expr(range)?;
        let outer = self.variables.len();
        self.variables.extend(&variables);
        let filter = self.all(filter)?.pop();
        let body = self.expr(body)?;
        self.variables.truncate(outer);
        Ok(Form::Loop(Box::new(Loop { kind, range, has_two_variables: variables.len() == 2, filter, body })))
    }
}

/// A path costs 1, unless it starts at a `?:`. A test by `has` takes 1 off in either case.
fn start_price(form: &Form) -> isize {
    let of_path_from = |owner: &Expr| if owner.is_step() { owner.start_price } else { 1 };
    match form {
        Form::SelfValue | Form::OldSelf | Form::Variable(_) => 1,
        Form::Select(select) => of_path_from(&select.owner) - isize::from(select.access == Access::Test),
        Form::Call(call) if matches!(call.body, Body::Index(_)) => call.arguments.first().map_or(0, of_path_from),
        _ => 0,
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
