use std::ops::Range;

use serde::de::DeserializeSeed;
use serde_json::Value;

use crate::scalar::offset_in;
use crate::survey::{BYTE_ORDER_MARK, Piece, split};
use crate::value::{Budget, Builder};
use crate::{Error, ErrorKind, Lines, MAX_ALIASED_BYTES, MAX_ALIASED_VALUES, MAX_BYTES, Scalars};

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
}

impl Document<'_> {
    /// Where [`text`](Self::text) lies in the file's text.
    pub fn range(&self) -> Range<usize> {
        let start = offset_in(self.file, self.text).expect("a document is a part of its file");
        start..start + self.text.len()
    }

    /// Finds the line of each value, by parsing the text again.
    pub fn lines(&self) -> Lines {
        Lines::of(self.text, self.line)
    }
}

/// Reads every document of a YAML or JSON text that is not empty.
pub fn read_documents(file: &str, scalars: Scalars) -> Result<Vec<Document<'_>>, Error> {
    if file.len() > MAX_BYTES {
        return Err(ErrorKind::TooLarge.into());
    }
    let text = file.trim_start_matches(BYTE_ORDER_MARK);
    if let Some(documents) = json_documents(text, file) {
        return Ok(documents);
    }
    let mut budget = Budget { values: MAX_ALIASED_VALUES, bytes: MAX_ALIASED_BYTES + text.len() };
    let pieces = split(text);
    let mut documents = Vec::new();
    for piece in &pieces {
        budget.values += piece.values;
        refuse_deep_nesting(piece, scalars, budget)?;
        let before = budget;
        let value = parse(piece, piece.text, scalars, &mut budget)?;
        refuse_reused_anchors(piece, scalars, before)?;
        if !value.is_null() {
            documents.push(Document { value, line: piece.first_line, text: piece.text, file });
        }
    }
    Ok(documents)
}

/// JSON values one after another, as `jq` prints them. JSON is not quite a subset of YAML.
fn json_documents<'a>(text: &'a str, file: &'a str) -> Option<Vec<Document<'a>>> {
    if !text.trim_start().starts_with(['{', '[']) {
        return None;
    }
    let mut stream = serde_json::Deserializer::from_str(text).into_iter();
    let mut documents = Vec::new();
    let (mut start, mut line) = (0, 1);
    while let Some(value) = stream.next() {
        let text = &text[start..stream.byte_offset()];
        documents.push(Document { value: value.ok()?, line, text, file });
        start += text.len();
        line += text.matches('\n').count();
    }
    Some(documents)
}

/// Parses only up to each suspect place, since the rest of such a document could take minutes.
fn refuse_deep_nesting(piece: &Piece<'_>, scalars: Scalars, budget: Budget) -> Result<(), Error> {
    for &suspect in &piece.suspects {
        let start = &piece.text[..piece.text.floor_char_boundary(suspect + LOOKAHEAD)];
        if let Err(error @ Error { kind: ErrorKind::TooDeep, .. }) = parse(piece, start, scalars, &mut { budget }) {
            return Err(error);
        }
    }
    Ok(())
}

/// The parser gives an anchor that is defined again the id of the next one, so that its aliases would
/// silently yield another value. No token can start with `@`, which tells real anchors from mere text.
fn refuse_reused_anchors(piece: &Piece<'_>, scalars: Scalars, mut budget: Budget) -> Result<(), Error> {
    let reused = piece.reused_anchors();
    if reused.is_empty() {
        return Ok(());
    }
    let mut probe = piece.text.to_owned();
    reused.iter().for_each(|&at| probe.replace_range(at..=at, "@"));
    parse(piece, &probe, scalars, &mut budget).map(drop).map_err(|Error { line, .. }| {
        let at = reused[reused.partition_point(|&at| Some(piece.line_at(at)) < line).min(reused.len() - 1)];
        Error { line, kind: ErrorKind::AnchorReused(piece.anchor_at(at).to_owned()) }
    })
}

fn parse(piece: &Piece<'_>, text: &str, scalars: Scalars, budget: &mut Budget) -> Result<Value, Error> {
    let mut builder = Builder::new(text, scalars, *budget);
    let parsed = builder.deserialize(serde_yaml::Deserializer::from_str(text));
    *budget = builder.budget;
    parsed.map_err(|error| explain(piece, &error, builder.refusal))
}

fn explain(piece: &Piece<'_>, error: &serde_yaml::Error, refusal: Option<ErrorKind>) -> Error {
    let line = piece.first_line + error.location().map_or(0, |at| at.line() - 1);
    let message = error.to_string();
    let (line, kind) = match refusal {
        Some(kind) => (line, kind),
        None if message.starts_with("recursion limit") => (line, ErrorKind::TooDeep),
        None if message.starts_with("repetition limit") => (line, ErrorKind::TooManyAliases),
        // An action at the end of a line is only noticed on the next one.
        None if let Some(action) = piece.template_line().filter(|&action| action <= line) => {
            (action, ErrorKind::Template)
        }
        None => {
            // The parser's own positions count from the start of the document, not of the file.
            let reason = message.split(" at line ").next().unwrap_or_default();
            (line, ErrorKind::Syntax([reason, piece.invisible_cause(line)].concat()))
        }
    };
    Error { line: Some(line), kind }
}
