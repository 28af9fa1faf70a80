//! Go's regular expressions, compiled by the `regex` crate.

mod translate;

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use self::translate::translate;
use crate::violation::quote;

/// Room for a Unicode class repeated the thousand times that Go allows.
pub(crate) const MAX_BYTES: usize = 64 << 20;
/// So that compiling fits in a small stack.
const MAX_NESTING: u32 = 64;

/// A pattern of this crate's own, compiled on first use.
macro_rules! go_regex {
    ($source:expr) => {{
        static REGEX: std::sync::OnceLock<regex::Regex> = std::sync::OnceLock::new();
        REGEX.get_or_init(|| $crate::go::regex::compile($source).expect("a valid pattern"))
    }};
}
pub(crate) use go_regex;

/// Each holds a whole message.
#[derive(Clone, Debug)]
pub(crate) enum PatternError {
    /// Go refuses it too.
    Invalid(String),
    /// Go's syntax allows it, but it is past our limits.
    TooLarge(String),
}

/// A pattern of a schema, compiled on first use.
pub(crate) struct Pattern {
    pub source: String,
    regex: OnceLock<Result<Regex, PatternError>>,
}

impl Pattern {
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), regex: OnceLock::new() }
    }

    /// Whether Go takes it. This is much quicker than compiling it.
    pub fn check(&self) -> Result<(), PatternError> {
        translated(&self.source).map(drop)
    }

    pub fn compiled(&self) -> Result<&Regex, &PatternError> {
        self.regex.get_or_init(|| compile(&self.source)).as_ref()
    }

    pub fn regex(&self) -> Result<&Regex, &str> {
        self.compiled().map_err(|(PatternError::Invalid(message) | PatternError::TooLarge(message))| &**message)
    }
}

pub(crate) fn compile(source: &str) -> Result<Regex, PatternError> {
    compile_within(source, MAX_BYTES)
}

pub(crate) fn compile_within(source: &str, bytes: usize) -> Result<Regex, PatternError> {
    let built = RegexBuilder::new(&translated(source)?).size_limit(bytes).nest_limit(MAX_NESTING).build();
    built.map_err(|_| PatternError::TooLarge(format!("the pattern {} is too large or too deep", quote(source))))
}

fn translated(source: &str) -> Result<String, PatternError> {
    translate(source).map_err(|why| PatternError::Invalid(format!("the pattern {} is not valid: {why}", quote(source))))
}
