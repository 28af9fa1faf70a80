use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, MAX_BYTES, Problem};

/// Reads a file as text, stopping early at one that is too large.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)).map_err(Problem::Io)?;
    decode(&bytes)
}

/// Turns a file's bytes into text. A byte-order mark is honoured, as kubectl honours it.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::TooLarge.into());
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => Err(Error {
            line: text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index + 1),
            problem: Problem::NotText,
        }),
    }
}
