//! CEL as the API server runs it.
//!
//! The `cel` crate parses expressions and supplies the standard functions and extensions. The walk
//! is here, because it has to read objects in place with their schema's types, give sets and keyed
//! lists their own equality, match with Go's patterns, and stop at the server's cost limit.

mod data;
mod equality;
mod eval;
mod expr;
mod functions;
mod kubernetes;
mod library;
mod lists;
mod loops;
mod lower;
mod meter;
mod operators;
mod quantity;
mod text;
mod value;

use std::sync::OnceLock;

use serde_json::Value as Json;

use self::eval::Machine;
use self::expr::Expr;
pub(crate) use self::meter::Meter;
use self::value::Value;
use crate::schema::Node;

/// Why an expression has no value.
#[derive(Clone)]
pub(crate) enum Failure {
    /// An error of CEL's own, such as a missing key. The server meets it too.
    Error(Box<str>),
    /// Something that the server can evaluate and this crate cannot.
    Unsupported(Box<str>),
    OverBudget,
}

impl Failure {
    fn error(message: impl Into<Box<str>>) -> Self {
        Self::Error(message.into())
    }

    fn no_overload(function: &str) -> Self {
        Self::error(format!("no such overload of {function}"))
    }
}

type Outcome<T> = Result<T, Failure>;

/// `self` and `oldSelf`.
#[derive(Clone, Copy)]
pub(crate) struct Bindings<'a> {
    pub value: &'a Json,
    pub old: Option<&'a Json>,
    pub node: &'a Node,
    pub old_is_optional: bool,
}

/// An expression of a schema, compiled on first use.
pub(crate) struct Program {
    pub source: String,
    compiled: OnceLock<Result<Compiled, String>>,
}

impl Program {
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), compiled: OnceLock::new() }
    }

    pub fn compiled(&self) -> Result<&Compiled, &str> {
        self.compiled.get_or_init(|| lower::compile(&self.source)).as_ref().map_err(String::as_str)
    }
}

pub(crate) struct Compiled {
    expr: Expr,
    pub uses_old_self: bool,
}

impl Compiled {
    pub fn holds(&self, bindings: Bindings, meter: &mut Meter) -> Outcome<bool> {
        Machine::new(bindings, meter).condition(&self.expr)
    }

    pub fn text(&self, bindings: Bindings, meter: &mut Meter) -> Option<String> {
        match Machine::new(bindings, meter).eval(&self.expr) {
            Ok(Value::String(text)) => Some(text.to_string()),
            _ => None,
        }
    }
}
