//! CEL as the API server compiles and runs it.
//!
//! The `cel` crate parses expressions and supplies some of the standard functions. `lower` turns its
//! tree into ours, `check` gives that its types, and `estimate` its cost in a new CRD. `eval` walks it,
//! because a rule has to read objects in place with their schema's types, give sets and keyed lists
//! their own equality, and stop at the server's cost limit. All four learn about a function from its
//! entry in `functions`.

mod check;
mod data;
mod declared;
mod dialect;
mod equality;
mod estimate;
mod eval;
mod expr;
mod functions;
mod library;
mod loops;
mod lower;
mod meter;
mod operators;
mod program;
mod quantity;
mod syntax;
mod text;
mod types;
mod value;

use std::fmt;

use serde_json::Value as Json;

pub(crate) use self::declared::{Declared, schema_of};
pub(crate) use self::estimate::{Amount, Cause};
pub(crate) use self::meter::Meter;
pub(crate) use self::program::Program;
pub(crate) use self::quantity::is_quantity;
use crate::go::regex::PatternError;
use crate::schema::Node;

/// Why an expression doesn't compile, or has no value.
#[derive(Clone)]
pub(crate) enum Failure {
    /// An error of CEL's own, such as an unknown field or a missing key. The server meets it too.
    Error(Box<str>),
    /// Something that the server can compile or evaluate and this crate cannot.
    Unsupported(Box<str>),
    OverBudget,
}

impl Failure {
    fn error(message: impl Into<Box<str>>) -> Self {
        Self::Error(message.into())
    }

    fn unsupported(message: impl Into<Box<str>>) -> Self {
        Self::Unsupported(message.into())
    }

    pub fn as_str(&self) -> &str {
        match self {
            Self::Error(message) | Self::Unsupported(message) => message,
            Self::OverBudget => "over the cost limit",
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl From<PatternError> for Failure {
    fn from(error: PatternError) -> Self {
        match error {
            PatternError::Invalid(message) => Self::error(message),
            PatternError::TooLarge(message) => Self::unsupported(message),
        }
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
