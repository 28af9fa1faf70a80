use std::fmt;

use crate::{MAX_ALIASED_BYTES, MAX_ALIASED_VALUES, MAX_BYTES, MAX_DEPTH, MAX_VALUES};

/// Why a file could not be read or written.
#[derive(Debug)]
pub struct Error {
    /// The line at fault, counted from 1.
    pub line: Option<usize>,
    /// What is wrong there.
    pub kind: ErrorKind,
}

/// The kinds of [`Error`].
#[derive(Debug)]
pub enum ErrorKind {
    /// The file could not be opened or read.
    Io(std::io::Error),
    /// The file is larger than [`MAX_BYTES`].
    TooLarge,
    /// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
    NotText,
    /// The bytes are compressed with gzip or zip.
    Archive,
    /// The text is what Git LFS leaves in place of a file.
    LfsPointer,
    /// Lists and maps nest deeper than [`MAX_DEPTH`].
    TooDeep,
    /// Aliases expand past [`MAX_ALIASED_VALUES`] or [`MAX_ALIASED_BYTES`].
    TooManyAliases,
    /// The file holds more than [`MAX_VALUES`].
    TooManyValues,
    /// One document holds two objects.
    MissingSeparator,
    /// The text is a Go template that was never rendered.
    Template,
    /// The text is not YAML, or is YAML that JSON cannot hold.
    Syntax(String),
    /// A value could not be written.
    Unwritable(String),
}

impl ErrorKind {
    /// Whether the whole text was at hand and within the limits, and is not what kubectl reads.
    pub fn is_malformed(&self) -> bool {
        matches!(self, Self::MissingSeparator | Self::Template | Self::Syntax(_))
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { line: None, kind }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.kind.fmt(f)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::TooLarge => write!(f, "larger than the limit of {} MiB; split it", MAX_BYTES >> 20),
            Self::NotText => f.write_str("not UTF-8 text; save the file as UTF-8"),
            Self::TooDeep => {
                write!(f, "lists and maps nest deeper than the limit of {MAX_DEPTH} levels; flatten them")
            }
            Self::TooManyAliases => write!(
                f,
                "aliases expand past the limit of {MAX_ALIASED_VALUES} values or {} MiB; use fewer of them",
                MAX_ALIASED_BYTES >> 20
            ),
            Self::TooManyValues => write!(f, "holds more than the limit of {MAX_VALUES} values; split it"),
            Self::Archive => f.write_str(
                "this is a compressed archive, such as a packaged Helm chart; unpack it, or render a chart with \
                 `helm template`",
            ),
            Self::LfsPointer => f.write_str(
                "this is a Git LFS pointer, not the file that it stands for; run `git lfs pull` in its repository",
            ),
            Self::MissingSeparator => {
                f.write_str("`kind` appears twice in one document; put a `---` line between objects")
            }
            Self::Template => f.write_str("this is an unrendered Helm template; render it with `helm template` first"),
            Self::Syntax(reason) => write!(f, "invalid YAML: {reason}"),
            Self::Unwritable(reason) => write!(f, "cannot be written as YAML: {reason}"),
        }
    }
}

impl std::error::Error for Error {}
