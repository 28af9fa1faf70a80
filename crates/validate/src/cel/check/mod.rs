//! The type checker. It refuses what the server's does, and picks the overloads of each call.

mod inference;
mod literals;

use cel::common::ast::operators;
use crds_schema::did_you_mean;

use self::inference::Inference;
use super::expr::{Access, Call, Element, Expr, Form, Literal, Loop, LoopKind, Select};
use super::functions::{Body, FREE, Overload};
use super::types::{self, BOOL, DYN, INT, Kind, ORDERED, Type, list, listed, map, optional};
use super::value::Value;
use super::{Declared, Failure, Outcome, declared};

/// The type of each part of an expression.
pub(super) struct Checked<'n>(Vec<Type<'n>>);

impl<'n> Checked<'n> {
    pub fn type_of(&self, expr: &Expr) -> &Type<'n> {
        &self.0[expr.id]
    }
}

pub(super) fn check<'n>(expr: &mut Expr, scope: Declared<'n>, old_is_optional: bool) -> Outcome<Checked<'n>> {
    let own = scope.ty().ok_or_else(|| Failure::error("a rule cannot stand on data without a type"))?;
    let old = if old_is_optional { optional(own.clone()) } else { own.clone() };
    // The whole is numbered after its parts.
    let types = vec![DYN; expr.id + 1];
    let mut checker = Checker { own, old, variables: Vec::new(), types, inference: Inference::default() };
    let outcome = checker.expr(expr);
    let checked = Checked(checker.types.iter().map(|ty| checker.inference.settle(ty)).collect());
    if checker.inference.is_exhausted() {
        return Err(Failure::unsupported("the expression's types are too large"));
    }
    outcome?;
    literals::check(expr, &checked, scope.node)?;
    Ok(checked)
}

struct Checker<'n> {
    own: Type<'n>,
    old: Type<'n>,
    variables: Vec<Type<'n>>,
    types: Vec<Type<'n>>,
    inference: Inference<'n>,
}

impl<'n> Checker<'n> {
    fn expr(&mut self, expr: &mut Expr) -> Outcome<Type<'n>> {
        let ty = match &mut expr.form {
            Form::Literal(Literal::Type(named)) => types::type_of_type(named.clone()),
            Form::Literal(literal) => Type::plain(Value::literal(literal).kind()),
            Form::SelfValue => self.own.clone(),
            Form::OldSelf => self.old.clone(),
            Form::Variable(slot) => self.variables[*slot].clone(),
            Form::Select(select) => self.select(select)?,
            Form::List(elements) => self.list(elements)?,
            Form::Map(entries) => self.map(entries)?,
            Form::Loop(repeat) => self.repeat(repeat)?,
            Form::Call(call) => self.call(call, expr.is_constant)?,
        };
        self.types[expr.id] = self.inference.resolve(&ty);
        Ok(self.types[expr.id].clone())
    }

    fn expect(&mut self, found: &Type<'n>, wanted: &Type<'n>) -> Outcome<()> {
        if self.inference.fits(found, wanted) {
            return Ok(());
        }
        let [found, wanted] = [found, wanted].map(|ty| self.inference.settle(ty));
        Err(Failure::error(format!("expected {wanted}, but found {found}")))
    }

    fn select(&mut self, Select { owner, field, access }: &mut Select) -> Outcome<Type<'n>> {
        let owner = self.expr(owner)?;
        let target = owner.content().unwrap_or(&owner);
        let found = match target.kind {
            Kind::Map => target.parameters[1].clone(),
            Kind::Object(object) => property(object, &field.key)?,
            Kind::Dyn | Kind::Variable(_) => self.expect(&DYN, target).map(|()| DYN)?,
            _ => return Err(Failure::error(format!("{target} has no fields, so none named {:?}", field.key))),
        };
        field.is_text = found.kind == Kind::String;
        Ok(match access {
            Access::Test => BOOL,
            Access::Plain if owner.content().is_none() => found,
            _ => optional(found),
        })
    }

    fn element(&mut self, element: &mut Element) -> Outcome<Type<'n>> {
        let ty = self.expr(&mut element.value)?;
        match ty.content() {
            _ if !element.is_optional => Ok(ty),
            Some(content) => Ok(content.clone()),
            None => Err(Failure::error(format!("expected an optional after '?', but found {ty}"))),
        }
    }

    fn list(&mut self, elements: &mut [Element]) -> Outcome<Type<'n>> {
        let mut items = None;
        for element in elements {
            let next = self.element(element)?;
            items = Some(self.inference.join(items, next));
        }
        Ok(list(items.unwrap_or_else(|| self.inference.variable())))
    }

    fn map(&mut self, entries: &mut [(Expr, Element)]) -> Outcome<Type<'n>> {
        let (mut keys, mut values) = (None, None);
        for (key, element) in entries {
            let (key, value) = (self.expr(key)?, self.element(element)?);
            (keys, values) = (Some(self.inference.join(keys, key)), Some(self.inference.join(values, value)));
        }
        let [keys, values] = [keys, values].map(|ty| ty.unwrap_or_else(|| self.inference.variable()));
        Ok(map(keys, values))
    }

    fn repeat(&mut self, repeat: &mut Loop) -> Outcome<Type<'n>> {
        let range = self.expr(&mut repeat.range)?;
        let (outer, bound) = (self.variables.len(), self.bound_by(repeat, &range)?);
        self.variables.extend(bound.iter().cloned());
        if let Some(filter) = &mut repeat.filter {
            let found = self.expr(filter)?;
            self.expect(&found, &BOOL)?;
        }
        let body = self.expr(&mut repeat.body)?;
        self.variables.truncate(outer);

        let wanted = match repeat.kind {
            LoopKind::All | LoopKind::Exists | LoopKind::ExistsOne => BOOL,
            LoopKind::ToMapEntries => map(self.inference.variable(), self.inference.variable()),
            LoopKind::OptionalFlatMap if body.kind == Kind::Dyn => DYN,
            LoopKind::OptionalFlatMap => optional(self.inference.variable()),
            LoopKind::ToList => return Ok(list(body)),
            LoopKind::ToMap => return Ok(map(bound[0].clone(), body)),
            LoopKind::OptionalMap => return Ok(optional(body)),
            LoopKind::SortBy if body.kind == Kind::Dyn || ORDERED.contains(&body) => {
                return self.expect(&range, &list(DYN)).map(|()| range);
            }
            LoopKind::SortBy => return Err(Failure::error(format!("{body} has no order to sort by"))),
        };
        self.expect(&body, &wanted).map(|()| wanted)
    }

    /// The types of a macro's variables.
    fn bound_by(&mut self, repeat: &Loop, range: &Type<'n>) -> Outcome<Vec<Type<'n>>> {
        if matches!(repeat.kind, LoopKind::OptionalMap | LoopKind::OptionalFlatMap) {
            let content = self.inference.variable();
            return self.expect(range, &optional(content.clone())).map(|()| vec![content]);
        }
        let (key, value) = match (range.kind, &*range.parameters) {
            (Kind::List, [items]) => (INT, items.clone()),
            (Kind::Map, [keys, values]) => (keys.clone(), values.clone()),
            (Kind::Dyn | Kind::Variable(_), _) => self.expect(&DYN, range).map(|()| (DYN, DYN))?,
            _ => return Err(Failure::error(format!("a macro needs a list or a map, but found {range}"))),
        };
        Ok(match range.kind {
            _ if repeat.has_two_variables => vec![key, value],
            Kind::List => vec![value],
            _ => vec![key],
        })
    }

    fn call(&mut self, call: &mut Call, is_constant: bool) -> Outcome<Type<'n>> {
        let arguments = call.arguments.iter_mut().map(|it| self.expr(it)).collect::<Outcome<Vec<_>>>()?;
        let mut result = None;
        for overload in call.function.overloads.iter().filter(|it| it.is_member == call.is_member) {
            if let Some(found) = self.apply(overload, &arguments) {
                call.overloads.push(overload);
                result = Some(if result.is_none_or(|earlier| earlier == found) { found } else { DYN });
            }
        }
        settle(call, is_constant);
        result.ok_or_else(|| {
            let arguments: Vec<_> = arguments.iter().map(|ty| self.inference.settle(ty)).collect();
            let name = call.function.written();
            Failure::error(match arguments.split_first() {
                Some((receiver, rest)) if call.is_member => format!("{receiver} has no {name}({})", listed(rest)),
                _ => format!("{name} cannot be applied to ({})", listed(&arguments)),
            })
        })
    }

    /// The type of the result, if the arguments fit.
    fn apply(&mut self, overload: &Overload, arguments: &[Type<'n>]) -> Option<Type<'n>> {
        fn instance<'n>(ty: &Type<'n>, fresh: &[Type<'n>]) -> Type<'n> {
            match ty.kind {
                Kind::Variable(index) => fresh[index].clone(),
                _ => ty.with_parameters(|parameter| instance(parameter, fresh)),
            }
        }
        let fresh = [self.inference.variable(), self.inference.variable()];
        let parameters: Vec<_> = overload.parameters.iter().map(|ty| instance(ty, &fresh)).collect();
        let fit = self.inference.all_fit(arguments, &parameters);
        fit.then(|| self.inference.resolve(&instance(&overload.result, &fresh)))
    }
}

/// Where `dyn` leaves a choice of overloads, the server knows no more about a call than its function.
fn settle(call: &mut Call, is_constant: bool) {
    let only = if let [only] = call.overloads[..] { Some(only) } else { None };
    call.body = only.and_then(|it| it.body.as_ref()).unwrap_or(call.body);
    let ends_in_empty_list = matches!(call.arguments.last(), Some(Expr { form: Form::List(it), .. }) if it.is_empty());
    if call.function.name == operators::IN && ends_in_empty_list {
        call.body = &Body::False;
    }
    let cost = if is_constant { FREE } else { only.and_then(|it| it.cost).unwrap_or(call.function.cost) };
    let ends_in_constant = call.arguments.last().is_some_and(|last| last.is_constant);
    call.price = cost.price_with_constant.filter(|_| ends_in_constant).unwrap_or(cost.price);
}

fn property<'n>(object: Declared<'n>, written: &str) -> Outcome<Type<'n>> {
    let Some(property) = object.selected(written) else {
        let known: Vec<_> = object.property_names().filter_map(declared::escape).collect();
        // `self.a-b` reads as a subtraction.
        let escaped = known.iter().find(|name| name.strip_prefix(written).is_some_and(|it| it.starts_with("__")));
        let hint = match escaped {
            Some(name) => format!("; did you mean {name:?}?"),
            None if object.is_standard() => "; a rule sees only name and generateName in metadata".to_owned(),
            None => did_you_mean(written, known.iter().map(String::as_str)),
        };
        return Err(Failure::error(format!("unknown field {written:?}{hint}")));
    };
    property
        .ty()
        .ok_or_else(|| Failure::error(format!("a rule cannot see {written:?}, which holds data without a type")))
}
