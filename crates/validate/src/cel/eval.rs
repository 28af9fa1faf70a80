//! Walks an [`Expr`], charging the server's price for each step.

use std::rc::Rc;

use regex::Regex;

use super::expr::{Access, Call, Element, Expr, Form, Select};
use super::functions::{Body, Search};
use super::meter::{NEW_LIST_PRICE, NEW_MAP_PRICE};
use super::value::{Text, Value};
use super::{Bindings, Failure, Meter, Outcome, data, operators};
use crate::go::regex::{self as go_regex, PatternError};
use crate::release::Change;
use crate::violation::quote;

/// The memory that a pattern from the object is tried with, and the work that each try counts as.
const PATTERN_TRIES: [(usize, usize); 3] = [(1 << 20, 20_000), (8 << 20, 500_000), (go_regex::MAX_BYTES, 5_000_000)];
/// A loop tends to repeat a few patterns, and each can take megabytes.
const MAX_KEPT_PATTERNS: usize = 16;

pub(super) struct Machine<'a, 'm> {
    bindings: Bindings<'a>,
    /// A list item that cannot be read is an error only where the variable is used.
    pub variables: Vec<Outcome<Value<'a>>>,
    pub meter: &'m mut Meter,
    /// Those that came from the object.
    patterns: Vec<(Box<str>, Rc<Regex>)>,
}

impl<'a, 'm> Machine<'a, 'm> {
    pub fn new(bindings: Bindings<'a>, meter: &'m mut Meter) -> Self {
        meter.start_rule();
        Self { bindings, variables: Vec::new(), meter, patterns: Vec::new() }
    }

    #[inline]
    pub fn eval(&mut self, expr: &'a Expr) -> Outcome<Value<'a>> {
        self.meter.adjust(expr.start_price)?;
        if let Form::Literal(literal) = &expr.form { Ok(Value::literal(literal)) } else { self.follow(expr) }
    }

    pub fn condition(&mut self, expr: &'a Expr) -> Outcome<bool> {
        // Most of a typical rule is `&&` and `||`, which need no `Value` here.
        if let Form::Call(call) = &expr.form
            && let (Body::Logic { decided_by }, [left, right]) = (call.body, &*call.arguments)
        {
            return self.logic(*decided_by, left, right);
        }
        self.eval(expr)?.bool()
    }

    /// Evaluates what the server takes as part of a path: an owner, an index, or a branch of `?:`.
    fn follow(&mut self, expr: &'a Expr) -> Outcome<Value<'a>> {
        match &expr.form {
            Form::Literal(literal) => Ok(Value::literal(literal)),
            Form::SelfValue | Form::OldSelf | Form::Variable(_) => self.variable(&expr.form),
            Form::Select(select) => self.select(select),
            Form::List(elements) => self.list(elements, expr.is_constant),
            Form::Map(entries) => self.map(entries, expr.is_constant),
            Form::Loop(repeat) => self.repeat(repeat),
            Form::Call(call) => match (call.body, &*call.arguments) {
                (Body::Logic { decided_by }, [left, right]) => self.logic(*decided_by, left, right).map(Value::Bool),
                (Body::Conditional, [test, then, otherwise]) => self.conditional(test, then, otherwise),
                (Body::Index(access), [owner, key]) => self.index(owner, key, *access),
                (Body::Fallback { unwraps }, [first, second]) => self.fallback(*unwraps, first, second),
                (_, [only]) => self.unary(call, only),
                (Body::False, _) => Ok(Value::Bool(false)),
                (_, [left, right]) if call.pattern.is_none() => self.binary(call, left, right),
                _ => self.variadic(call),
            },
        }
    }

    fn variable(&mut self, form: &Form) -> Outcome<Value<'a>> {
        let Bindings { value, old, node, old_is_optional } = self.bindings;
        let value = match form {
            Form::Variable(slot) => self.variables[*slot].clone(),
            Form::OldSelf => match old.map(|old| data::typed(old, node)).transpose()? {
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

    /// A path that starts at an optional, such as an optional `oldSelf`, loses the schema of its content.
    fn owner(&mut self, expr: &'a Expr) -> Outcome<Value<'a>> {
        match self.follow(expr) {
            Ok(Value::Optional(Some(content))) if !expr.is_step() => {
                Ok(Value::optional(Some(data::without_schema(&content))))
            }
            other => other,
        }
    }

    fn select(&mut self, Select { owner, field, access }: &'a Select) -> Outcome<Value<'a>> {
        let owner = match owner.form {
            // The usual cases, which need none of the general steps.
            Form::Variable(slot) => match self.variables[slot] {
                Ok(Value::Object(object)) => Value::Object(object),
                _ => self.owner(owner)?,
            },
            Form::SelfValue => data::typed(self.bindings.value, self.bindings.node)?,
            _ => self.owner(owner)?,
        };
        let found = match content(&owner) {
            Some(Value::Object(object)) => object.select(field).transpose(),
            Some(other) => operators::index(other, &Value::String(Text::Borrowed(&field.key)), self.meter),
            None => Ok(None),
        };
        self.step(&owner, found, *access)?.ok_or_else(|| Failure::error(format!("no such key: {}", field.key)))
    }

    fn index(&mut self, owner: &'a Expr, key: &'a Expr, access: Access) -> Outcome<Value<'a>> {
        let owner = self.owner(owner)?;
        let Some(content) = content(&owner) else { return Ok(owner) };
        let key = self.follow(key);
        let found = key.as_ref().map_err(Failure::clone).and_then(|key| operators::index(content, key, self.meter));
        self.step(&owner, found, access)?.ok_or_else(|| match key {
            Ok(Value::String(key)) => Failure::error(format!("no such key: {}", quote(&key))),
            _ => Failure::error("no such index"),
        })
    }

    /// Ends one step of a path. Where the path is optional, a step that finds nothing is free.
    #[inline(always)]
    fn step(&mut self, owner: &Value, found: Outcome<Option<Value<'a>>>, access: Access) -> Outcome<Option<Value<'a>>> {
        let is_optional = access == Access::Optional || matches!(owner, Value::Optional(_));
        self.meter.charge(usize::from(!is_optional || matches!(found, Ok(Some(_)))))?;
        let found = found?;
        self.meter_decoding(found.as_ref())?;
        Ok(match access {
            Access::Test => Some(Value::Bool(found.is_some())),
            _ if is_optional => Some(Value::optional(found)),
            _ => found,
        })
    }

    /// An operand that decides the result outweighs an error in the other, on either side.
    fn logic(&mut self, decided_by: bool, left: &'a Expr, right: &'a Expr) -> Outcome<bool> {
        match self.condition(left) {
            Ok(value) if value == decided_by => Ok(value),
            Ok(_) => self.condition(right),
            Err(Failure::OverBudget) => Err(Failure::OverBudget),
            Err(failure) => match self.condition(right) {
                Ok(value) if value != decided_by => Err(failure),
                Err(Failure::Error(_)) if matches!(failure, Failure::Unsupported(_)) => Err(failure),
                decided_or_failed => decided_or_failed,
            },
        }
    }

    fn conditional(&mut self, test: &'a Expr, then: &'a Expr, otherwise: &'a Expr) -> Outcome<Value<'a>> {
        let branch = if self.condition(test)? { then } else { otherwise };
        self.follow(branch)
    }

    fn fallback(&mut self, unwraps: bool, first: &'a Expr, second: &'a Expr) -> Outcome<Value<'a>> {
        let first = self.eval(first)?;
        if !matches!(first, Value::Optional(_)) && !self.meter.release.has(Change::StrictFallbacks) {
            return Ok(first);
        }
        match first.into_optional()? {
            None => self.eval(second),
            Some(value) if unwraps => Ok(value),
            value => Ok(Value::optional(value)),
        }
    }

    fn element(&mut self, element: &'a Element) -> Outcome<Option<Value<'a>>> {
        let value = self.eval(&element.value)?;
        if element.is_optional { value.into_optional() } else { Ok(Some(value)) }
    }

    fn list(&mut self, elements: &'a [Element], is_constant: bool) -> Outcome<Value<'a>> {
        self.meter.charge(if is_constant { 0 } else { NEW_LIST_PRICE })?;
        let mut items = Vec::with_capacity(elements.len());
        for element in elements {
            items.extend(self.element(element)?);
        }
        Ok(Value::list(items))
    }

    fn map(&mut self, entries: &'a [(Expr, Element)], is_constant: bool) -> Outcome<Value<'a>> {
        self.meter.charge(if is_constant { 0 } else { NEW_MAP_PRICE })?;
        let mut map = operators::MapBuilder::default();
        for (key, element) in entries {
            let key = self.eval(key)?;
            if let Some(value) = self.element(element)? {
                map.insert(key, value, self.meter)?;
            }
        }
        Ok(map.finish())
    }

    fn unary(&mut self, call: &'a Call, only: &'a Expr) -> Outcome<Value<'a>> {
        match self.eval(only) {
            Ok(value) => self.apply(call, &[value]),
            failed => Err(self.charge_failed(call, vec![failed])),
        }
    }

    fn binary(&mut self, call: &'a Call, left: &'a Expr, right: &'a Expr) -> Outcome<Value<'a>> {
        match (self.eval(left), self.eval(right)) {
            (Ok(left), Ok(right)) => self.apply(call, &[left, right]),
            (left, right) => Err(self.charge_failed(call, vec![left, right])),
        }
    }

    /// Stops at the first argument that fails.
    fn variadic(&mut self, call: &'a Call) -> Outcome<Value<'a>> {
        let mut values = Vec::with_capacity(call.arguments.len());
        for argument in &call.arguments {
            match self.eval(argument) {
                Ok(value) => values.push(value),
                Err(failure) if values.len() + 1 < call.arguments.len() => return Err(failure),
                failed => return Err(self.charge_failed(call, values.into_iter().map(Ok).chain([failed]).collect())),
            }
        }
        self.apply(call, &values)
    }

    /// The server charges for a call once it has evaluated all its arguments, even if they fail.
    #[cold]
    fn charge_failed(&mut self, call: &Call, arguments: Vec<Outcome<Value>>) -> Failure {
        let first = arguments.iter().find_map(|argument| argument.as_ref().err().cloned());
        let values: Vec<_> = arguments.into_iter().map(|argument| argument.unwrap_or(Value::Null)).collect();
        (call.price)(&values, self.meter).err().or(first).unwrap_or(Failure::OverBudget)
    }

    fn apply(&mut self, call: &'a Call, values: &[Value<'a>]) -> Outcome<Value<'a>> {
        (call.price)(values, self.meter)?;
        match call.body {
            Body::Operator(run) => run(values, self.meter),
            Body::Function(run) => {
                for value in values {
                    if let Value::String(text) = value {
                        self.meter.scan(text.len())?;
                    }
                }
                run(values, self.meter)
            }
            Body::Search(run) => self.search(*run, call, values),
            _ => unreachable!("the checker gives the other forms their number of arguments"),
        }
    }

    #[inline(never)]
    fn search(&mut self, run: Search, call: &Call, values: &[Value<'a>]) -> Outcome<Value<'a>> {
        self.meter.scan(values[0].weight())?;
        let found = match &call.pattern {
            Some(pattern) => run(pattern.compiled().map_err(Clone::clone)?, values),
            None => run(&*self.regex(values[1].text()?)?, values),
        }?;
        // An empty pattern is free, yet it is found at every character.
        self.meter.work(if let Value::List(items) = &found { 4 * items.len() } else { 0 }).map(|()| found)
    }

    fn regex(&mut self, pattern: &str) -> Outcome<Rc<Regex>> {
        self.meter.scan(pattern.len() * (1 + self.patterns.len()))?;
        if let Some((_, regex)) = self.patterns.iter().find(|(kept, _)| **kept == *pattern) {
            return Ok(regex.clone());
        }
        let mut compiled = Err(PatternError::TooLarge(String::new()));
        for (bytes, work) in PATTERN_TRIES {
            if let Err(PatternError::TooLarge(_)) = compiled {
                self.meter.work(work + 100 * pattern.len())?;
                compiled = go_regex::compile_within(pattern, bytes);
            }
        }
        let regex = Rc::new(compiled?);
        self.patterns.truncate(MAX_KEPT_PATTERNS - 1);
        self.patterns.push((pattern.into(), regex.clone()));
        Ok(regex)
    }
}

/// What a step of a path looks into. `None` for an empty optional.
fn content<'v, 'a>(owner: &'v Value<'a>) -> Option<&'v Value<'a>> {
    if let Value::Optional(content) = owner { content.as_deref() } else { Some(owner) }
}
