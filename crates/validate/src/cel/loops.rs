//! The macros that go through a list, a map or an optional.

use super::eval::Machine;
use super::expr::{Loop, LoopKind};
use super::operators::{self, MapBuilder};
use super::value::Value;
use super::{Failure, Outcome, functions};

/// An index or key, and the value there.
type Entry<'a> = (Value<'a>, Outcome<Value<'a>>);

impl<'a> Machine<'a, '_> {
    pub(super) fn repeat(&mut self, repeat: &'a Loop) -> Outcome<Value<'a>> {
        let cost_before = self.meter.cost();
        let range = self.eval(&repeat.range)?;
        let outer = self.variables.len();
        let result = match repeat.kind {
            LoopKind::All => self.quantify(repeat, &range, false),
            LoopKind::Exists => self.quantify(repeat, &range, true),
            LoopKind::OptionalMap | LoopKind::OptionalFlatMap => {
                self.map_optional(repeat, range, self.meter.cost() - cost_before)
            }
            _ => self.transform(repeat, &range),
        };
        self.variables.truncate(outer);
        result
    }

    /// A single variable is a list's item, but a map's key.
    fn bind(&mut self, repeat: &Loop, range: &Value, outer: usize, (key, value): Entry<'a>) {
        self.variables.truncate(outer);
        let is_list = matches!(range, Value::List(_));
        if repeat.has_two_variables || !is_list {
            self.variables.push(Ok(key));
        }
        if repeat.has_two_variables || is_list {
            self.variables.push(value);
        }
    }

    /// `all` and `exists`: an item that decides the result outweighs errors in the others.
    fn quantify(&mut self, repeat: &'a Loop, range: &Value<'a>, decided_by: bool) -> Outcome<Value<'a>> {
        let (outer, prices) = (self.variables.len(), repeat.kind.prices());
        let mut result = Ok(!decided_by);
        for entry in operators::entries(range)? {
            self.meter.charge(prices.test)?;
            if result.as_ref().is_ok_and(|result| *result == decided_by) {
                break;
            }
            self.meter.charge(prices.step)?;
            self.bind(repeat, range, outer, entry);
            match self.condition(&repeat.body) {
                Ok(value) if value == decided_by => result = Ok(value),
                Ok(_) => {}
                Err(Failure::OverBudget) => return Err(Failure::OverBudget),
                Err(failure) => result = result.and(Err(failure)),
            }
        }
        self.meter.charge(prices.end)?;
        result.map(Value::Bool)
    }

    /// The server goes on after an error, which counts where `&&` or `||` then drops that error.
    fn transform(&mut self, repeat: &'a Loop, range: &Value<'a>) -> Outcome<Value<'a>> {
        let outer = self.variables.len();
        let (mut results, mut first_failure) = (Vec::new(), None);
        for (key, value) in operators::entries(range)? {
            self.bind(repeat, range, outer, (key.clone(), value));
            match self.transformed(repeat) {
                Ok(result) => results.extend(result.map(|result| (key, result))),
                Err(Failure::OverBudget) => return Err(Failure::OverBudget),
                Err(failure) => first_failure = first_failure.or(Some(failure)),
            }
        }
        self.meter.charge(repeat.kind.prices().end)?;
        first_failure.map_or_else(|| self.gather(repeat.kind, range, results), Err)
    }

    /// The value of the body, unless the item doesn't count.
    fn transformed(&mut self, repeat: &'a Loop) -> Outcome<Option<Value<'a>>> {
        let is_count = repeat.kind == LoopKind::ExistsOne;
        if let Some(test) = if is_count { Some(&repeat.body) } else { repeat.filter.as_ref() }
            && !self.condition(test)?
        {
            return Ok(None);
        }
        let prices = repeat.kind.prices();
        self.meter.charge(prices.step + if repeat.body.is_constant { 0 } else { prices.wrapping })?;
        if is_count { Ok(Some(Value::Bool(true))) } else { self.eval(&repeat.body).map(Some) }
    }

    /// `results` holds each index or key with the value of the body there.
    fn gather(
        &mut self,
        kind: LoopKind,
        range: &Value<'a>,
        results: Vec<(Value<'a>, Value<'a>)>,
    ) -> Outcome<Value<'a>> {
        match kind {
            LoopKind::ExistsOne => Ok(Value::Bool(results.len() == 1)),
            LoopKind::ToMap => Ok(Value::Map(results.into())),
            LoopKind::ToMapEntries => {
                let mut map = MapBuilder::default();
                for (_, entries) in &results {
                    for (key, value) in operators::entries(entries)? {
                        if !map.insert(key, value?, self.meter)? {
                            return Err(Failure::error("a key is inserted twice"));
                        }
                    }
                }
                Ok(map.finish())
            }
            LoopKind::SortBy => {
                functions::comparing_all(&[Value::list(results.iter().map(|(_, key)| key.clone()))], self.meter)?;
                let items = operators::entries(range)?.map(|(_, item)| item);
                let keyed = results.into_iter().zip(items).map(|((_, key), item)| Ok((key, item?)));
                operators::sort_by_key(keyed.collect::<Outcome<_>>()?, self.meter)
            }
            _ => Ok(Value::list(results.into_iter().map(|(_, result)| result))),
        }
    }

    /// The server evaluates the optional a second time if it has a value.
    fn map_optional(&mut self, repeat: &'a Loop, range: Value<'a>, range_cost: usize) -> Outcome<Value<'a>> {
        let prices = repeat.kind.prices();
        let Some(value) = range.into_optional()? else {
            return self.meter.charge(prices.test + prices.end).map(|()| Value::Optional(None));
        };
        self.meter.charge(prices.test + range_cost + prices.step)?;
        self.variables.push(Ok(value));
        let result = self.eval(&repeat.body)?;
        Ok(if repeat.kind == LoopKind::OptionalMap { Value::optional(Some(result)) } else { result })
    }
}
