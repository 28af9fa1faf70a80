//! The macros that go through a list, a map or an optional.

use super::eval::Machine;
use super::expr::{Loop, LoopKind};
use super::operators::{self, MapBuilder};
use super::value::Value;
use super::{Failure, Outcome};

/// An index or key, and the value there.
type Entry<'a> = (Value<'a>, Outcome<Value<'a>>);

impl<'a> Machine<'a, '_> {
    pub(super) fn repeat(&mut self, repeat: &'a Loop) -> Outcome<Value<'a>> {
        let range = self.eval(&repeat.range)?;
        self.meter.charge(1)?;
        let outer = self.variables.len();
        let result = match repeat.kind {
            LoopKind::All => self.quantify(repeat, &range, false),
            LoopKind::Exists => self.quantify(repeat, &range, true),
            LoopKind::OptionalMap | LoopKind::OptionalFlatMap => self.map_optional(repeat, range),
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
        let outer = self.variables.len();
        let mut result = Ok(Value::Bool(!decided_by));
        for entry in operators::entries(range)? {
            self.meter.charge(3 + usize::from(decided_by))?;
            self.bind(repeat, range, outer, entry);
            match self.condition(&repeat.body) {
                Ok(value) if value == decided_by => return Ok(Value::Bool(value)),
                Ok(_) => {}
                Err(Failure::OverBudget) => return Err(Failure::OverBudget),
                Err(failure) => result = result.and(Err(failure)),
            }
        }
        result
    }

    fn transform(&mut self, repeat: &'a Loop, range: &Value<'a>) -> Outcome<Value<'a>> {
        let outer = self.variables.len();
        let mut results = Vec::new();
        for (key, value) in operators::entries(range)? {
            self.bind(repeat, range, outer, (key.clone(), value));
            self.meter.work(1)?;
            if let Some(filter) = &repeat.filter
                && !self.condition(filter)?
            {
                continue;
            }
            let result = self.eval(&repeat.body)?;
            self.meter.charge(match (repeat.kind, &result) {
                (LoopKind::ExistsOne, Value::Bool(false)) => 0,
                (LoopKind::ToList | LoopKind::SortBy, _) => 12,
                _ => 2,
            })?;
            results.push((key, result));
        }
        self.gather(repeat.kind, range, results)
    }

    /// `results` holds each index or key with the value of the body there.
    fn gather(
        &mut self,
        kind: LoopKind,
        range: &Value<'a>,
        results: Vec<(Value<'a>, Value<'a>)>,
    ) -> Outcome<Value<'a>> {
        match kind {
            LoopKind::ExistsOne => {
                let hits = results.iter().filter(|(_, result)| matches!(result, Value::Bool(true)));
                Ok(Value::Bool(hits.count() == 1))
            }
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
                let items = operators::entries(range)?.map(|(_, item)| item);
                let keyed = results.into_iter().zip(items).map(|((_, key), item)| Ok((key, item?)));
                operators::sort_by_key(keyed.collect::<Outcome<_>>()?, self.meter)
            }
            _ => Ok(Value::list(results.into_iter().map(|(_, result)| result))),
        }
    }

    fn map_optional(&mut self, repeat: &'a Loop, range: Value<'a>) -> Outcome<Value<'a>> {
        let Some(value) = range.into_optional()? else { return Ok(Value::Optional(None)) };
        self.variables.push(Ok(value));
        let result = self.eval(&repeat.body)?;
        Ok(if repeat.kind == LoopKind::OptionalMap { Value::optional(Some(result)) } else { result })
    }
}
