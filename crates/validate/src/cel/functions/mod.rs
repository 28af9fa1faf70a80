//! The operators and functions. One entry holds all that is known of each: its name, its
//! signatures, its cost, and what it does.

mod conversions;
mod cost;
mod formats;
mod kubernetes;
mod lists;
mod network;
mod newer_lists;
mod operators;
mod optionals;
mod strings;

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use self::cost::Cost;
pub(super) use self::cost::{Estimate, FREE, Operand, Price};
pub(super) use self::formats::NamedFormat;
pub(super) use self::newer_lists::{comparing_all, estimate_sorting};
use super::expr::Access;
use super::types::{Kind, Type};
use super::value::Value;
use super::{Meter, Outcome, library};

/// In a signature, each of these stands for any one type.
const A: Type = Type::plain(Kind::Variable(0));
const B: Type = Type::plain(Kind::Variable(1));

static FUNCTIONS: LazyLock<HashMap<&str, Function>> = LazyLock::new(|| {
    let groups = [
        conversions::all(),
        formats::all(),
        kubernetes::all(),
        lists::all(),
        network::all(),
        newer_lists::all(),
        operators::all(),
        optionals::all(),
        strings::all(),
    ];
    groups.into_iter().flatten().map(|function| (function.name, function)).collect()
});

pub(super) fn named(name: &str) -> Option<&'static Function> {
    FUNCTIONS.get(name)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    FUNCTIONS.keys().copied()
}

pub(super) struct Function {
    pub name: &'static str,
    pub overloads: Vec<Overload>,
    pub cost: Cost,
    pub body: Body,
    /// The server converts a constant when it compiles.
    pub is_conversion: bool,
    /// Whether a new CRD needs `Change::NewerListFunctions` for it.
    pub is_newer: bool,
}

pub(super) struct Overload {
    /// The receiver is then the first parameter.
    pub is_member: bool,
    pub parameters: Vec<Type<'static>>,
    pub result: Type<'static>,
    /// These two replace the function's own.
    pub cost: Option<Cost>,
    pub body: Option<Body>,
}

/// The checker guarantees the number of values, but not the types of those that were `dyn`.
trait Run: for<'a> Fn(&[Value<'a>], &mut Meter) -> Outcome<Value<'a>> + Send + Sync + 'static {}
impl<T: for<'a> Fn(&[Value<'a>], &mut Meter) -> Outcome<Value<'a>> + Send + Sync + 'static> Run for T {}

type BoxedRun = Box<dyn for<'a> Fn(&[Value<'a>], &mut Meter) -> Outcome<Value<'a>> + Send + Sync>;

pub(super) type Search = for<'a> fn(&Regex, &[Value<'a>]) -> Outcome<Value<'a>>;

pub(super) enum Body {
    /// Going through each string argument is counted as work for it.
    Function(BoxedRun),
    /// Counts its own work.
    Operator(BoxedRun),
    /// Its second argument is a pattern.
    Search(Search),
    /// `&&` is decided by a false operand, and `||` by a true one.
    Logic {
        decided_by: bool,
    },
    Conditional,
    Index(Access),
    /// `or`, or `orValue` if it unwraps.
    Fallback {
        unwraps: bool,
    },
    /// `x in []`, where the server doesn't evaluate `x`.
    False,
}

impl Function {
    fn with_body(name: &'static str, body: Body) -> Self {
        Self { name, overloads: Vec::new(), cost: cost::UNIT, body, is_conversion: false, is_newer: false }
    }

    fn new(name: &'static str, run: impl Run) -> Self {
        Self::with_body(name, Body::Function(Box::new(run)))
    }

    /// One that the `cel` crate runs as the server does.
    fn library(name: &'static str) -> Self {
        Self::new(name, move |values, meter| library::call(name, values, meter))
    }

    fn costing(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    fn global(self, parameters: impl Into<Vec<Type<'static>>>, result: Type<'static>) -> Self {
        self.overload(false, parameters.into(), result)
    }

    fn member(self, parameters: impl Into<Vec<Type<'static>>>, result: Type<'static>) -> Self {
        self.overload(true, parameters.into(), result)
    }

    fn overload(mut self, is_member: bool, parameters: Vec<Type<'static>>, result: Type<'static>) -> Self {
        self.overloads.push(Overload { is_member, parameters, result, cost: None, body: None });
        self
    }

    /// Adds overloads for each of several types.
    fn for_each<T>(self, types: impl IntoIterator<Item = T>, add: impl Fn(Self, T) -> Self) -> Self {
        types.into_iter().fold(self, add)
    }

    /// Gives the last overload a cost of its own.
    fn which_costs(mut self, cost: Cost) -> Self {
        self.last_overload().cost = Some(cost);
        self
    }

    /// Gives the last overload a body of its own.
    fn which_runs(mut self, run: impl Run) -> Self {
        self.last_overload().body = Some(Body::Function(Box::new(run)));
        self
    }

    fn last_overload(&mut self) -> &mut Overload {
        self.overloads.last_mut().expect("an overload was declared")
    }

    /// The name as a rule has it: `==` for the parser's `_==_`.
    pub fn written(&self) -> String {
        self.name.replace(['_', '@'], "")
    }
}
