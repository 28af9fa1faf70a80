//! Walks an [`Expr`], charging the server's price for each step.

use std::rc::Rc;

use regex::Regex;

use super::expr::{Call, Element, Expr, Field, Operator};
use super::value::{Text, Value};
use super::{Bindings, Failure, Meter, Outcome, data, functions, operators};
use crate::go;
use crate::violation::quote;

pub(super) struct Machine<'a, 'm> {
    bindings: Bindings<'a>,
    /// A list item that cannot be read is an error only where the variable is used.
    pub variables: Vec<Outcome<Value<'a>>>,
    pub meter: &'m mut Meter,
    /// The last pattern that came from the object, since a loop tends to repeat one.
    last_pattern: Option<(Text<'a>, Rc<Regex>)>,
}

impl<'a, 'm> Machine<'a, 'm> {
    pub fn new(bindings: Bindings<'a>, meter: &'m mut Meter) -> Self {
        meter.start_rule();
        Self { bindings, variables: Vec::new(), meter, last_pattern: None }
    }

    pub fn eval(&mut self, expr: &'a Expr) -> Outcome<Value<'a>> {
        match expr {
            Expr::Literal(literal) => Ok(Value::literal(literal)),
            Expr::SelfValue | Expr::OldSelf | Expr::Variable(_) => self.variable(expr),
            Expr::Select(operand, field) => self.select(operand, field),
            Expr::Has(operand, field) => self.has(operand, field),
            Expr::Index(operands) => self.index(operands, false),
            Expr::OptionalIndex(operands) => self.index(operands, true),
            Expr::Not(operand) => self.not(operand),
            Expr::Logic { decided_by, operands } => self.logic(*decided_by, operands),
            Expr::Conditional(operands) => self.conditional(operands),
            Expr::Binary(operator, operands) => self.binary(*operator, operands),
            Expr::Fallback { unwraps, operands } => self.fallback(*unwraps, operands),
            Expr::List(elements) => self.list(elements, expr.is_constant()),
            Expr::Map(entries) => self.map(entries, expr.is_constant()),
            Expr::Loop(repeat) => self.repeat(repeat),
            Expr::Call(call) => self.call(call),
        }
    }

    pub fn condition(&mut self, expr: &'a Expr) -> Outcome<bool> {
        match self.eval(expr)? {
            Value::Bool(value) => Ok(value),
            other => Err(Failure::error(format!("expected a bool, found {}", other.type_name()))),
        }
    }

    fn variable(&mut self, expr: &Expr) -> Outcome<Value<'a>> {
        self.meter.charge(1)?;
        let Bindings { value, old, node, old_is_optional } = self.bindings;
        let value = match expr {
            Expr::Variable(slot) => self.variables[*slot].clone(),
            Expr::OldSelf => match old.map(|old| data::typed(old, node)).transpose()? {
                old if old_is_optional => Ok(Value::optional(old)),
                old => old.ok_or_else(|| Failure::error("there is no oldSelf")),
            },
            _ => data::typed(value, node),
        }?;
        self.meter_decoding(Some(&value)).map(|()| value)
    }

    /// Bytes are decoded each time that they are read.
    fn meter_decoding(&mut self, value: Option<&Value>) -> Outcome<()> {
        if let Some(Value::Bytes(bytes)) = value { self.meter.scan(bytes.len()) } else { Ok(()) }
    }

    fn field(&mut self, owner: &Value<'a>, field: &'a Field) -> Outcome<Option<Value<'a>>> {
        let found = match owner {
            Value::Object(object) => object.select(field).transpose()?,
            Value::Optional(None) => None,
            Value::Optional(Some(inner)) => self.field(inner, field)?,
            _ => operators::index(owner, &Value::String(Text::Borrowed(&field.key)), self.meter)?,
        };
        self.meter_decoding(found.as_ref()).map(|()| found)
    }

    fn select(&mut self, operand: &'a Expr, field: &'a Field) -> Outcome<Value<'a>> {
        let owner = self.eval(operand)?;
        self.meter.charge(1)?;
        match (self.field(&owner, field)?, owner) {
            (found, Value::Optional(_)) => Ok(Value::optional(found)),
            (found, _) => found.ok_or_else(|| Failure::error(format!("no such key: {}", field.key))),
        }
    }

    fn has(&mut self, operand: &'a Expr, field: &'a Field) -> Outcome<Value<'a>> {
        let owner = self.eval(operand)?;
        Ok(Value::Bool(self.field(&owner, field)?.is_some()))
    }

    fn index(&mut self, [owner, key]: &'a [Expr; 2], is_optional: bool) -> Outcome<Value<'a>> {
        let (owner, key) = (self.eval(owner)?, self.eval(key)?);
        self.meter.charge(1)?;
        let found = operators::index(&owner, &key, self.meter)?;
        self.meter_decoding(found.as_ref())?;
        match (found, key) {
            (found, _) if is_optional || matches!(owner, Value::Optional(_)) => Ok(Value::optional(found)),
            (Some(found), _) => Ok(found),
            (None, Value::String(key)) => Err(Failure::error(format!("no such key: {}", quote(&key)))),
            (None, _) => Err(Failure::error("no such index")),
        }
    }

    fn not(&mut self, operand: &'a Expr) -> Outcome<Value<'a>> {
        let value = self.condition(operand)?;
        self.meter.charge(1)?;
        Ok(Value::Bool(!value))
    }

    /// An operand that decides the result outweighs an error in the other, on either side.
    fn logic(&mut self, decided_by: bool, [left, right]: &'a [Expr; 2]) -> Outcome<Value<'a>> {
        let result = match self.condition(left) {
            Ok(value) if value == decided_by => Ok(value),
            Ok(_) => self.condition(right),
            Err(Failure::OverBudget) => Err(Failure::OverBudget),
            Err(failure) => match self.condition(right) {
                Ok(value) if value != decided_by => Err(failure),
                decided_or_failed => decided_or_failed,
            },
        };
        result.map(Value::Bool)
    }

    fn conditional(&mut self, [test, then, otherwise]: &'a [Expr; 3]) -> Outcome<Value<'a>> {
        let branch = if self.condition(test)? { then } else { otherwise };
        self.eval(branch)
    }

    fn binary(&mut self, operator: Operator, [left, right]: &'a [Expr; 2]) -> Outcome<Value<'a>> {
        let is_free = operator == Operator::In && right.is_constant();
        let (left, right) = (self.eval(left)?, self.eval(right)?);
        self.meter.charge(if is_free { 0 } else { operators::cost(operator, &left, &right) })?;
        operators::apply(operator, &left, &right, self.meter)
    }

    fn fallback(&mut self, unwraps: bool, [first, second]: &'a [Expr; 2]) -> Outcome<Value<'a>> {
        match self.eval(first)?.into_optional()? {
            None => self.eval(second),
            Some(value) if unwraps => Ok(value),
            value => Ok(Value::optional(value)),
        }
    }

    fn element(&mut self, element: &'a Element) -> Outcome<Option<Value<'a>>> {
        self.meter.work(1)?;
        let value = self.eval(&element.value)?;
        if element.is_optional { value.into_optional() } else { Ok(Some(value)) }
    }

    fn list(&mut self, elements: &'a [Element], is_constant: bool) -> Outcome<Value<'a>> {
        self.meter.charge(if is_constant { 0 } else { 10 })?;
        let mut items = Vec::with_capacity(elements.len());
        for element in elements {
            items.extend(self.element(element)?);
        }
        Ok(Value::list(items))
    }

    fn map(&mut self, entries: &'a [(Expr, Element)], is_constant: bool) -> Outcome<Value<'a>> {
        self.meter.charge(if is_constant { 0 } else { 30 })?;
        let mut map = operators::MapBuilder::default();
        for (key, element) in entries {
            let key = self.eval(key)?;
            if let Some(value) = self.element(element)? {
                map.insert(key, value, self.meter)?;
            }
        }
        Ok(map.finish())
    }

    fn call(&mut self, call: &'a Call) -> Outcome<Value<'a>> {
        let mut arguments = Vec::with_capacity(call.arguments.len());
        for argument in &call.arguments {
            arguments.push(self.eval(argument)?);
        }
        self.meter.charge(functions::cost(&call.name, &arguments))?;
        match (&call.regex, arguments.get(1)) {
            (Some(regex), _) => functions::search(&call.name, regex, &arguments),
            (None, Some(Value::String(pattern))) if functions::takes_pattern(&call.name) => {
                functions::search(&call.name, &*self.regex(pattern)?, &arguments)
            }
            _ => functions::call(call, &arguments, self.meter),
        }
    }

    fn regex(&mut self, pattern: &Text<'a>) -> Outcome<Rc<Regex>> {
        if let Some((_, regex)) = self.last_pattern.as_ref().filter(|(last, _)| **last == **pattern) {
            return Ok(regex.clone());
        }
        self.meter.work(20_000 + 100 * pattern.len())?;
        let regex = Rc::new(go::regex::compile_within(pattern, 1 << 20).map_err(Failure::error)?);
        self.last_pattern = Some((pattern.clone(), regex.clone()));
        Ok(regex)
    }
}
