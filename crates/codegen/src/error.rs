use std::fmt;

/// Why no types were generated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The definitions at fault, as indexes into those given. Empty if it is the options.
    pub crds: Vec<usize>,
    /// What is wrong, and what to do.
    pub message: String,
}

impl Error {
    pub(crate) fn new(crds: impl IntoIterator<Item = usize>, message: String) -> Self {
        Self { crds: crds.into_iter().collect(), message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// `a`, `b`, `c`, each once.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut quoted = Vec::new();
    for name in names.into_iter().map(|name| format!("`{name}`")) {
        if !quoted.contains(&name) {
            quoted.push(name);
        }
    }
    quoted.join(", ")
}
