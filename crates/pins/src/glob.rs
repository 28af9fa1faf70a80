use std::path::{MAIN_SEPARATOR, Path};
use std::str::FromStr;

use crate::Invalid;

/// A pattern for the files and folders to leave out, such as `testdata` or `*-Preview.yaml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Glob(String);

impl Glob {
    /// The pattern as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether any of `globs` matches the last names of the path or of a folder above it. One that starts at the root
    /// must match all the names.
    pub fn any_covers(globs: &[Self], path: &Path) -> bool {
        globs.iter().any(|Self(pattern)| {
            let names = pattern.trim_start_matches("./").trim_end_matches('/');
            let whole = if Path::new(names).is_absolute() { names.to_owned() } else { format!("**/{names}") };
            let mut paths = path.ancestors().map(|path| path.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            paths.any(|path| !path.is_empty() && fast_glob::glob_match(&whole, path))
        })
    }
}

impl FromStr for Glob {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        fast_glob::validate(text).map_err(|error| Invalid::new(error.to_string()))?;
        Ok(Self(text.to_owned()))
    }
}
