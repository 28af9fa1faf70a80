use std::borrow::Cow;
use std::ops::Range;

use serde::de::DeserializeSeed;
use serde_json::Value;

use crate::lines::line_ends;
use crate::probe::{Probe, SIGILS};
use crate::respell::respell;
use crate::scalar::offset_in;
use crate::survey::{BYTE_ORDER_MARK, Piece, split};
use crate::value::{Budget, Builder, Tags};
use crate::{Error, ErrorKind, Lines, MAX_ALIASED_BYTES, MAX_ALIASED_VALUES, MAX_BYTES, MAX_VALUES, Scalars, json};

/// How far the parser looks ahead of what it reports.
const LOOKAHEAD: usize = 2048;

/// One YAML or JSON document of a file.
#[derive(Debug)]
pub struct Document<'a> {
    /// What it holds.
    pub value: Value,
    /// The line of the file on which [`text`](Self::text) starts, counted from 1.
    pub line: usize,
    /// Its text, with any `---` line and comments before it.
    pub text: &'a str,
    file: &'a str,
    /// The text that the parser read, which has the same lines.
    parsed: Cow<'a, str>,
}

impl Document<'_> {
    /// Where [`text`](Self::text) lies in the file's text.
    pub fn range(&self) -> Range<usize> {
        let start = offset_in(self.file, self.text).expect("a document is a part of its file");
        start..start + self.text.len()
    }

    /// Finds the line of each value, by parsing the text again.
    pub fn lines(&self) -> Lines {
        Lines::of(&self.parsed, self.line)
    }
}

/// Reads every document of a YAML or JSON text that is not empty.
pub fn read_documents(file: &str, scalars: Scalars) -> Result<Vec<Document<'_>>, Error> {
    if file.len() > MAX_BYTES {
        return Err(ErrorKind::TooLarge.into());
    }
    let text = file.trim_start_matches(BYTE_ORDER_MARK);
    if crate::is_lfs_pointer(text.as_bytes()) {
        return Err(ErrorKind::LfsPointer.into());
    }
    if json::may_be_json(text)
        && let Some(values) = json::values(text, scalars)
    {
        let mut next_line = 1;
        let document = |(value, text): (Value, _)| {
            let line = next_line;
            next_line += line_ends(text).count();
            Document { value, line, text, file, parsed: Cow::Borrowed(text) }
        };
        return Ok(values.into_iter().map(document).collect());
    }
    let mut budget =
        Budget { values_made: 0, values_allowed: MAX_ALIASED_VALUES, bytes_left: MAX_ALIASED_BYTES + text.len() };
    let mut documents = Vec::new();
    for piece in split(text) {
        refuse_early(&piece)?;
        budget.values_allowed = MAX_VALUES.min(budget.values_allowed + piece.values);
        let (value, parsed) = read(&piece, scalars, &mut budget)?;
        if !value.is_null() {
            documents.push(Document { value, line: piece.first_line, text: piece.text, file, parsed });
        }
    }
    Ok(documents)
}

/// Parses only the start of a document that may be past a limit, since all of it could take minutes or gigabytes.
fn refuse_early(piece: &Piece<'_>) -> Result<(), Error> {
    // A value takes at least two bytes, so each of these steps adds at most as many as are allowed.
    let steps = (0..piece.text.len()).step_by(2 * MAX_VALUES).skip(1).filter(|_| piece.values > MAX_VALUES);
    let mut ends: Vec<_> = piece.suspects.iter().copied().chain(steps).collect();
    ends.sort_unstable();
    for end in ends {
        let start = (0..=end + LOOKAHEAD).rev().find_map(|end| piece.text.get(..end));
        let found = probe(piece, start.unwrap_or_default())?;
        match found.error.map(|error| explain(piece, &error, None)) {
            Some(error @ Error { kind: ErrorKind::TooDeep, .. }) => return Err(error),
            _ if found.values > MAX_VALUES => return Err(ErrorKind::TooManyValues.into()),
            _ => {}
        }
    }
    Ok(())
}

/// The value of a document, and the text that gave it. Only a few documents need a second reading.
fn read<'a>(piece: &Piece<'a>, scalars: Scalars, budget: &mut Budget) -> Result<(Value, Cow<'a, str>), Error> {
    let text = piece.for_parser();
    if !piece.may_mislead_the_parser() {
        let mut builder = Builder::new(&text, scalars, Tags::Unknown, *budget);
        let value = build(piece, &mut builder);
        if builder.tags == Tags::Unknown || !text.contains('!') {
            *budget = builder.budget;
            return Ok((value?, text));
        }
    }
    let found = probe(piece, &text)?;
    if let Some(error) = found.error {
        return Err(explain(piece, &error, None));
    }
    let text = respell(&text, &found.sigils);
    let mut builder = Builder::new(&text, scalars, Tags::Respelled, *budget);
    let value = build(piece, &mut builder)?;
    *budget = builder.budget;
    Ok((value, text.into()))
}

fn build(piece: &Piece<'_>, builder: &mut Builder<'_>) -> Result<Value, Error> {
    let parser = serde_yaml::Deserializer::from_str(builder.source);
    builder.deserialize(parser).map_err(|error| explain(piece, &error, builder.refusal.take()))
}

/// Each mark costs about as much memory as a value.
fn probe(piece: &Piece<'_>, text: &str) -> Result<Probe, Error> {
    if text.matches(SIGILS).count() > MAX_VALUES {
        return Err(Error { line: Some(piece.first_line), kind: ErrorKind::TooManyValues });
    }
    Ok(Probe::of(text))
}

fn explain(piece: &Piece<'_>, error: &serde_yaml::Error, refusal: Option<ErrorKind>) -> Error {
    let line = piece.first_line + error.location().map_or(0, |at| at.line() - 1);
    let message = error.to_string();
    // An action at the end of a line is only noticed on the next one.
    let (line, kind) = match (refusal, piece.template_line().filter(|&action| action <= line)) {
        (Some(kind), _) => (line, kind),
        _ if message.starts_with("recursion limit") => (line, ErrorKind::TooDeep),
        _ if message.starts_with("repetition limit") => (line, ErrorKind::TooManyAliases),
        (None, Some(action)) => (action, ErrorKind::Template),
        (None, None) => {
            // The parser's own positions count from the start of the document, not of the file.
            let reason = message.split(" at line ").next().unwrap_or_default();
            (line, ErrorKind::Syntax([reason, piece.likely_cause(line)].concat()))
        }
    };
    Error { line: Some(line), kind }
}
