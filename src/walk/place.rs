use std::fmt::{self, Display};

use crds_schema::packed::MAX_DEPTH;

use super::Mode;

/// Where the reader stands: a list of steps that lives on the stack, and is spelled only for an error.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    within: Within<'a>,
    pub depth: u16,
    /// Whether a required field may be missing here, and a value may have another type than its field.
    pub lenient: bool,
    /// Whether an int-or-string here is a quantity.
    pub is_quantity: bool,
    pub mode: Mode,
}

#[derive(Clone, Copy)]
enum Within<'a> {
    Nothing,
    Map(&'a Place<'a>, &'a str),
    List(&'a Place<'a>, usize),
}

/// An error's message. Thin, so that success is returned in a register.
#[expect(clippy::box_collection)]
pub(super) struct Fault(Box<String>);

impl Fault {
    #[cold]
    pub fn into_error<E: serde::de::Error>(self) -> E {
        E::custom(self.0.as_str())
    }
}

impl<'a> Place<'a> {
    pub const ROOT: Self =
        Self { within: Within::Nothing, depth: 0, lenient: false, is_quantity: false, mode: Mode::Normal };

    #[inline]
    pub fn key(&'a self, key: &'a str) -> Self {
        Self { within: Within::Map(self, key), depth: self.depth + 1, ..*self }
    }

    #[inline]
    pub fn item(&'a self, index: usize) -> Self {
        Self { within: Within::List(self, index), depth: self.depth + 1, ..*self }
    }

    pub fn is_item(&self) -> bool {
        matches!(self.within, Within::List(..))
    }

    #[inline]
    pub fn check_depth(&self) -> Result<(), Fault> {
        if self.depth < MAX_DEPTH {
            return Ok(());
        }
        Err(self.fault(format_args!("nested deeper than the limit of {MAX_DEPTH} levels")))
    }

    #[cold]
    pub fn fault(&self, reason: fmt::Arguments<'_>) -> Fault {
        Fault(Box::new(if self.depth > 0 { format!("{self}: {reason}") } else { reason.to_string() }))
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.within {
            Within::Nothing => Ok(()),
            Within::List(parent, index) => write!(f, "{parent}[{index}]"),
            Within::Map(Place { depth: 0, .. }, key) => write!(f, "{}", key.escape_debug()),
            Within::Map(parent, key) => write!(f, "{parent}.{}", key.escape_debug()),
        }
    }
}
