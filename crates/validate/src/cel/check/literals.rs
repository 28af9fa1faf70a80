//! What the server checks in the literals of an expression, once it knows the types.

use serde_json::Value as Json;

use super::Checked;
use crate::cel::eval::Machine;
use crate::cel::expr::{Call, Element, Expr, Form};
use crate::cel::functions::Body;
use crate::cel::text::{self, Piece};
use crate::cel::types::{Kind, Type};
use crate::cel::{Bindings, Failure, Meter, Outcome};
use crate::go::regex::Pattern;
use crate::schema::Node;

pub(super) fn check(expr: &Expr, checked: &Checked, node: &Node) -> Outcome<()> {
    Literals { checked, node, meter: Meter::default() }.check(expr, false)
}

struct Literals<'a, 'n> {
    checked: &'a Checked<'n>,
    node: &'a Node,
    meter: Meter,
}

impl<'a, 'n> Literals<'a, 'n> {
    /// Only within a call of `format` may a list or a map mix types.
    fn check(&mut self, expr: &Expr, mut may_mix: bool) -> Outcome<()> {
        match &expr.form {
            Form::List(elements) if !may_mix => alike("list's items", elements.iter().map(|it| self.element(it)))?,
            Form::Map(entries) if entries.iter().any(|(key, _)| self.checked.type_of(key).kind == Kind::Bytes) => {
                return Err(Failure::error("bytes cannot be a map's key"));
            }
            Form::Map(entries) if !may_mix => {
                alike("map's keys", entries.iter().map(|(key, _)| self.checked.type_of(key)))?;
                alike("map's values", entries.iter().map(|(_, value)| self.element(value)))?;
            }
            Form::Call(_) if expr.is_constant => self.conversion(expr)?,
            Form::Call(call) if call.function.name == text::FORMAT => {
                may_mix = true;
                self.template(call)?;
            }
            Form::Call(call) if matches!(call.body, Body::Search(_)) => {
                // In `matches(text, pattern)`, the server checks a literal text as a pattern too.
                let mut patterns = call.arguments[call.is_member.into()..].iter().filter_map(Expr::literal_text);
                patterns.try_for_each(|source| Pattern::new(source).check())?;
            }
            _ => {}
        }
        expr.parts().into_iter().try_for_each(|part| self.check(part, may_mix))
    }

    fn element(&self, element: &Element) -> &'a Type<'n> {
        let ty = self.checked.type_of(&element.value);
        ty.content().filter(|_| element.is_optional).unwrap_or(ty)
    }

    /// Such as `duration('1d')`, which the server evaluates when it compiles.
    fn conversion(&mut self, constant: &Expr) -> Outcome<()> {
        let nothing = Bindings { value: &Json::Null, old: None, node: self.node, old_is_optional: false };
        Machine::new(nothing, &mut self.meter).eval(constant).map(drop)
    }

    /// A literal template must take exactly the values of a literal list.
    fn template(&self, call: &Call) -> Outcome<()> {
        let (Some(template), Form::List(values)) = (call.arguments[0].literal_text(), &call.arguments[1].form) else {
            return Ok(());
        };
        let mut values = values.iter();
        for piece in text::pieces(template) {
            if let Piece::Clause(clause) = piece? {
                self.formattable(clause.verb, &values.next().ok_or_else(text::too_few_values)?.value)?;
            }
        }
        values.next().map_or(Ok(()), |_| Err(Failure::error("format has more values than its template takes")))
    }

    fn formattable(&self, verb: char, value: &Expr) -> Outcome<()> {
        match self.checked.type_of(value).kind {
            Kind::Dyn => {}
            kind => text::check_verb(verb, kind)?,
        }
        let is_literal = matches!(value.form, Form::List(_) | Form::Map(_));
        value.parts().into_iter().filter(|_| is_literal).try_for_each(|part| self.formattable(verb, part))
    }
}

fn alike<'a, 'n: 'a>(what: &str, mut types: impl Iterator<Item = &'a Type<'n>>) -> Outcome<()> {
    let first = types.next();
    match first.zip(types.find(|ty| Some(*ty) != first)) {
        Some((first, other)) => Err(Failure::error(format!("a {what} must have one type, not {first} and {other}"))),
        None => Ok(()),
    }
}
