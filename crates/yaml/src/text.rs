use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::{Error, ErrorKind, MAX_BYTES};

/// Reads a file as text.
pub fn read_text(path: &Path) -> Result<String, Error> {
    decode(&read_bytes(File::open(path).map_err(ErrorKind::Io)?)?)
}

/// Reads to the end, stopping early at what is too large.
pub fn read_bytes(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ErrorKind::Io)?;
    if bytes.len() > MAX_BYTES {
        return Err(ErrorKind::TooLarge.into());
    }
    Ok(bytes)
}

/// Turns a file's bytes into text. A byte-order mark is honoured, as kubectl honours it.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(ErrorKind::TooLarge.into());
    }
    if bytes.starts_with(b"\x1f\x8b") || bytes.starts_with(b"PK\x03\x04") {
        return Err(ErrorKind::Archive.into());
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => Err(Error {
            line: text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index + 1),
            kind: ErrorKind::NotText,
        }),
    }
}

/// Whether these are the few lines that Git LFS leaves in place of a file.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.github.com/spec/")
}
