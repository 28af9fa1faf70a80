use std::fmt::{self, Display};

/// Twice what serde_json and the YAML parser allow, and far less than a 2 MB stack holds.
const MAX_DEPTH: u16 = 256;

/// Where the reader stands: a list of steps that lives on the stack, and is spelled only for an error.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    parent: Option<&'a Place<'a>>,
    step: Step<'a>,
    depth: u16,
    /// Whether a required field may be missing here, and a value may have another type than its field.
    pub lenient: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Key(&'a str),
    Index(usize),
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
    pub const ROOT: Self = Self { parent: None, step: Step::Index(0), depth: 0, lenient: false };

    #[inline]
    pub fn child(&'a self, step: Step<'a>) -> Self {
        Self { parent: Some(self), step, depth: self.depth + 1, lenient: self.lenient }
    }

    pub fn is_item(&self) -> bool {
        self.parent.is_some() && matches!(self.step, Step::Index(_))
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
        Fault(Box::new(if self.parent.is_some() { format!("{self}: {reason}") } else { reason.to_string() }))
    }
}

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.parent, self.step) {
            (None, _) => Ok(()),
            (Some(parent), Step::Index(index)) => write!(f, "{parent}[{index}]"),
            (Some(Place { parent: None, .. }), Step::Key(key)) => write!(f, "{}", key.escape_debug()),
            (Some(parent), Step::Key(key)) => write!(f, "{parent}.{}", key.escape_debug()),
        }
    }
}
