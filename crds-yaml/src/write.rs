use serde::Serialize;

use crate::{Error, Problem};

/// Writes one YAML document that kubectl reads as the same JSON.
pub fn to_string(value: &impl Serialize) -> Result<String, Error> {
    serde_saphyr::to_string(value).map_err(|error| Problem::Unwritable(error.to_string()).into())
}
