use serde::Serialize;

/// Who has work to do after a change.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Breaks {
    Both,
    /// Code written against the old types may not compile, or may call an API that is gone.
    Rust,
    /// An object that was valid may be refused, or lose a field.
    Stored,
    Nothing,
}

impl Breaks {
    pub fn new(rust: bool, stored: bool) -> Self {
        match (rust, stored) {
            (true, true) => Self::Both,
            (true, false) => Self::Rust,
            (false, true) => Self::Stored,
            (false, false) => Self::Nothing,
        }
    }

    pub fn rust(self) -> bool {
        matches!(self, Self::Both | Self::Rust)
    }

    pub fn stored(self) -> bool {
        matches!(self, Self::Both | Self::Stored)
    }

    pub fn anything(self) -> bool {
        self != Self::Nothing
    }
}

/// What a change is about, for programs that read the report.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Kind,
    Version,
    Field,
    Type,
    Required,
    Enum,
    Default,
    Constraint,
    Merge,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Change {
    pub topic: Topic,
    pub breaks: Breaks,
    pub summary: String,
}

impl Topic {
    pub fn change(self, breaks: Breaks, summary: impl Into<String>) -> Change {
        Change { topic: self, breaks, summary: summary.into() }
    }
}

/// Where a change shows. A change to a whole kind has no version, and one to a version no path.
#[derive(Clone, Default, Serialize)]
pub struct Place {
    pub group: String,
    pub kind: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub version: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub path: String,
}

impl Place {
    pub fn field(&self, key: &str) -> Self {
        self.below(&format!("{}{key}", if self.path.is_empty() { "" } else { "." }))
    }

    pub fn below(&self, step: &str) -> Self {
        Self { path: format!("{}{step}", self.path), ..self.clone() }
    }
}
