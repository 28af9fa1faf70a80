//! Reading the two TOML files. Messages never quote a line, which may hold credentials.

use std::str::FromStr;

use toml_edit::{DocumentMut, Item, TableLike};

use crate::Invalid;

pub(crate) fn parse(text: &str) -> Result<DocumentMut, Invalid> {
    text.parse().map_err(|error: toml_edit::TomlError| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Invalid::new(format!("line {line}: {}", error.message()))
    })
}

pub(crate) fn only_keys(table: &dyn TableLike, known: &[&str]) -> Result<(), Invalid> {
    match table.iter().find(|(key, _)| !known.contains(key)) {
        Some((key, _)) => Err(Invalid::new(format!("unknown key {key:?}; expected {}", known.join(", ")))),
        None => Ok(()),
    }
}

pub(crate) fn string<'t>(table: &'t dyn TableLike, key: &str) -> Result<&'t str, Invalid> {
    table.get(key).and_then(Item::as_str).ok_or_else(|| Invalid::new(format!("`{key}` must be a string")))
}

pub(crate) fn parsed<T: FromStr<Err = Invalid>>(table: &dyn TableLike, key: &str) -> Result<T, Invalid> {
    string(table, key)?.parse()
}

pub(crate) fn strings<'t>(table: &'t dyn TableLike, key: &str) -> Result<Vec<&'t str>, Invalid> {
    table
        .get(key)
        .and_then(Item::as_array)
        .and_then(|array| array.iter().map(toml_edit::Value::as_str).collect())
        .ok_or_else(|| Invalid::new(format!("`{key}` must be a list of strings")))
}
