//! The server's estimate of the most that an expression can cost, by which it judges a new CRD.

mod amount;
mod bounds;
mod trail;

pub(crate) use self::amount::{Amount, Cause};
pub(super) use self::amount::{Entries, Size};
pub(super) use self::bounds::BYTES_PER_CHARACTER;
use self::trail::{Hop, Trail};
use super::Declared;
use super::check::Checked;
use super::expr::{Access, Call, Element, Expr, Form, Literal, Loop, LoopKind, Select};
use super::functions::{Body, Estimate, Operand, estimate_sorting};
use super::meter::{NEW_LIST_PRICE, NEW_MAP_PRICE};
use super::types::{Kind, Type};
use crate::release::Release;

/// `field` is what to call `self` where a cause names it.
pub(super) fn of(expr: &Expr, checked: &Checked, scope: Declared, field: &str, release: &Release) -> Amount {
    Estimator { checked, scope, field, release, variables: Vec::new() }.measure(expr).cost
}

#[derive(Default)]
struct Measured<'e> {
    cost: Amount,
    trail: Trail<'e>,
    /// Where the expression itself tells. Otherwise the trail or the type may.
    size: Option<Size>,
    entries: Option<Entries>,
}

struct Estimator<'a, 'e> {
    checked: &'a Checked<'a>,
    scope: Declared<'a>,
    field: &'a str,
    release: &'a Release,
    variables: Vec<(Trail<'e>, Option<Size>)>,
}

impl<'a, 'e> Estimator<'a, 'e> {
    fn measure(&mut self, expr: &'e Expr) -> Measured<'e> {
        let sized = |size| Measured { size: Some(Size::exactly(size)), ..Measured::default() };
        let name = |trail| Measured { cost: 1.into(), trail, ..Measured::default() };
        match &expr.form {
            Form::SelfValue | Form::OldSelf | Form::Literal(Literal::Type(_)) => name(Trail::start()),
            Form::Variable(slot) => name(self.variables[*slot].0.clone()),
            Form::Literal(Literal::String(text)) => sized(text.chars().count()),
            Form::Literal(Literal::Bytes(bytes)) => sized(bytes.len()),
            Form::Literal(_) => sized(1),
            Form::Select(select) => self.select(select),
            Form::List(elements) => self.list(elements),
            Form::Map(entries) => self.map(entries),
            Form::Loop(repeat) if matches!(repeat.kind, LoopKind::OptionalMap | LoopKind::OptionalFlatMap) => {
                self.map_optional(repeat)
            }
            Form::Loop(repeat) => self.repeat(repeat),
            Form::Call(call) => self.call(call),
        }
    }

    /// Trails change, so it matters when this is asked.
    fn size(&self, expr: &Expr, measured: &Measured) -> Size {
        let found = measured.size.clone().or_else(|| measured.trail.size(self.scope, self.field, self.release, None));
        let found = found.or_else(|| fixed_size(self.checked.type_of(expr)));
        let bound = || if let Form::Variable(slot) = expr.form { self.variables[slot].1.clone() } else { None };
        found.or_else(bound).unwrap_or_else(|| Size::unknown(describe(expr)))
    }

    fn select(&mut self, Select { owner, field, access }: &'e Select) -> Measured<'e> {
        let Measured { cost, trail, .. } = self.measure(owner);
        let has_fields = matches!(self.checked.type_of(owner).kind, Kind::Map | Kind::Object(_));
        let (cost, trail) = match access {
            Access::Test => (cost, Trail::default()),
            Access::Optional => (cost + 1, Trail::default()),
            Access::Plain => (cost + u64::from(has_fields), trail.then(Hop::Field(&field.key))),
        };
        Measured { cost, trail, ..Measured::default() }
    }

    fn list(&mut self, elements: &'e [Element]) -> Measured<'e> {
        let (mut cost, mut sizes) = (Amount::from(NEW_LIST_PRICE as u64), Vec::new());
        for Element { value, .. } in elements {
            let measured = self.measure(value);
            sizes.push(self.size(value, &measured));
            cost = cost + measured.cost;
        }
        let (size, entries) = (Some(Size::exactly(elements.len())), Some(Entries::of_list(any_of(sizes))));
        Measured { cost, size, entries, ..Measured::default() }
    }

    fn map(&mut self, entries: &'e [(Expr, Element)]) -> Measured<'e> {
        let (mut cost, mut keys, mut values) = (Amount::from(NEW_MAP_PRICE as u64), Vec::new(), Vec::new());
        for (key, Element { value, .. }) in entries {
            let (measured_key, measured_value) = (self.measure(key), self.measure(value));
            keys.push(self.size(key, &measured_key));
            values.push(self.size(value, &measured_value));
            cost = cost + measured_key.cost + measured_value.cost;
        }
        let size = Some(Size::exactly(entries.len()));
        let entries = Some(Entries { is_list: false, key: any_of(keys), value: any_of(values) });
        Measured { cost, size, entries, ..Measured::default() }
    }

    fn repeat(&mut self, repeat: &'e Loop) -> Measured<'e> {
        let range = self.measure(&repeat.range);
        let (outer, entries) = (self.variables.len(), range.entries.as_ref());
        let is_list = entries.map_or(self.checked.type_of(&repeat.range).kind == Kind::List, |it| it.is_list);
        if repeat.has_two_variables || !is_list {
            let step = if is_list { Hop::ListIndex } else { Hop::MapKey };
            self.variables.push((range.trail.then(step), entries.map(|it| it.key.clone())));
        }
        if repeat.has_two_variables || is_list {
            self.variables.push((range.trail.then(Hop::Member), entries.map(|it| it.value.clone())));
        }
        let filter: Amount = repeat.filter.iter().map(|filter| self.measure(filter).cost).sum();
        let body = self.measure(&repeat.body);
        let item = self.size(&repeat.body, &body);
        self.variables.truncate(outer);

        let (count, prices) = (self.size(&repeat.range, &range), repeat.kind.prices());
        let step = filter + body.cost + (prices.test + prices.step + prices.wrapping) as u64;
        let cost = range.cost + count.max.clone() * step + (prices.start + prices.end) as u64;
        match repeat.kind {
            LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne => Measured { cost, ..Measured::default() },
            LoopKind::SortBy => {
                let sorting = estimate_sorting(count.max, self.checked.type_of(&repeat.body));
                Measured { cost: cost + sorting.cost, size: sorting.size, ..Measured::default() }
            }
            kind => {
                let entries = (kind == LoopKind::ToList).then(|| Entries::of_list(Size::up_to(item.max)));
                Measured { cost, size: Some(count), entries, ..Measured::default() }
            }
        }
    }

    /// The server writes this out as a `?:` that evaluates the optional twice.
    fn map_optional(&mut self, repeat: &'e Loop) -> Measured<'e> {
        let range = self.measure(&repeat.range);
        self.variables.push((Trail::default(), None));
        let body = self.measure(&repeat.body);
        self.variables.pop();
        let prices = repeat.kind.prices();
        let cost = range.cost * 2 + body.cost + (prices.start + prices.test + prices.step) as u64;
        Measured { cost, ..Measured::default() }
    }

    fn call(&mut self, call: &'e Call) -> Measured<'e> {
        // A receiver is measured after the arguments.
        let (receiver, rest) = call.arguments.split_at(call.is_member.into());
        let mut parts: Vec<_> = rest.iter().chain(receiver).map(|argument| self.operand(argument)).collect();
        parts.rotate_right(receiver.len());
        let (trails, operands): (Vec<_>, Vec<_>) = parts.into_iter().unzip();

        let estimates = call.overloads.iter().map(|it| (it.cost.unwrap_or(call.function.cost).estimate)(&operands));
        let Estimate { cost, mut size, entries } = estimates.reduce(Estimate::either).unwrap_or_default();
        let costs = operands.iter().map(|operand| operand.cost.clone());
        let cost = match call.body {
            Body::Conditional => operands[0].cost.clone() + costs.skip(1).fold(cost, Amount::max),
            _ => cost + costs.sum::<Amount>(),
        };
        let mut trail = Trail::default();
        if matches!(call.body, Body::Index(Access::Plain)) && operands[0].ty.content().is_none() {
            trail = trails[0].then(Hop::Member);
            let built = operands[0].entries.as_ref().map(|entries| entries.value.clone());
            size = built.or_else(|| trail.size(self.scope, self.field, self.release, None));
        }
        Measured { cost, trail, size, entries }
    }

    fn operand(&mut self, expr: &'e Expr) -> (Trail<'e>, Operand<'a>) {
        let measured = self.measure(expr);
        let item_size = measured.trail.size(self.scope, self.field, self.release, Some(Hop::Member));
        let operand = Operand {
            ty: self.checked.type_of(expr),
            size: self.size(expr, &measured),
            item_size: item_size.unwrap_or_else(|| Size::unknown(format!("the items of {}", describe(expr)))),
            literal: if let Form::Literal(Literal::Int(number)) = expr.form { Some(number) } else { None },
            cost: measured.cost,
            entries: measured.entries,
        };
        (measured.trail, operand)
    }
}

fn fixed_size(ty: &Type) -> Option<Size> {
    match ty.kind {
        Kind::Bool | Kind::Int | Kind::Uint | Kind::Double | Kind::Duration | Kind::Timestamp => Some(Size::exactly(1)),
        _ => fixed_size(ty.content()?),
    }
}

fn any_of(sizes: Vec<Size>) -> Size {
    sizes.into_iter().reduce(Size::either).unwrap_or_else(|| Size::exactly(0))
}

fn describe(expr: &Expr) -> String {
    match &expr.form {
        Form::Call(call) => format!("the result of {}", call.function.written()),
        Form::Select(select) if select.access == Access::Optional => format!("the result of .?{}", select.field.key),
        Form::Select(select) => format!("the field {:?} as it is reached here", select.field.key),
        Form::List(_) | Form::Map(_) => "a literal".to_owned(),
        Form::Variable(_) => "a macro's variable".to_owned(),
        _ => "a macro's result".to_owned(),
    }
}
