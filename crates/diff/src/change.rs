use crds_schema::Crd;

/// Who has work to do after a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Breaks {
    /// Rust code and stored objects.
    Both,
    /// Code written against the old types may not compile, may mean something else, or may call an API that is gone.
    Rust,
    /// An object that was valid may be refused, or lose a field.
    Stored,
    /// Nobody.
    Nothing,
}

impl Breaks {
    pub(crate) fn new(rust: bool, stored: bool) -> Self {
        match (rust, stored) {
            (true, true) => Self::Both,
            (true, false) => Self::Rust,
            (false, true) => Self::Stored,
            (false, false) => Self::Nothing,
        }
    }

    pub(crate) fn stored_if(stored: bool) -> Self {
        Self::new(false, stored)
    }

    /// Whether it breaks Rust code.
    pub fn rust(self) -> bool {
        matches!(self, Self::Both | Self::Rust)
    }

    /// Whether it may break stored objects.
    pub fn stored(self) -> bool {
        matches!(self, Self::Both | Self::Stored)
    }

    /// Whether it does either.
    pub fn anything(self) -> bool {
        self != Self::Nothing
    }
}

/// What a change is about, for programs that read the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    /// A whole kind, or one of its settings.
    Kind,
    /// A whole version, or one of its settings.
    Version,
    /// Whether a field exists.
    Field,
    /// The type of a value.
    Type,
    /// Whether a field must have a value.
    Required,
    /// The values of an enum.
    Enum,
    /// A default.
    Default,
    /// A bound, a rule, or another limit on a value.
    Constraint,
    /// How server-side apply merges a value.
    Merge,
    /// The Rust name of a type, field, variant or method, or the arguments of `new`.
    Name,
    /// Which paths have the same Rust type.
    Sharing,
}

impl Topic {
    /// Its name in a JSON report.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Version => "version",
            Self::Field => "field",
            Self::Type => "type",
            Self::Required => "required",
            Self::Enum => "enum",
            Self::Default => "default",
            Self::Constraint => "constraint",
            Self::Merge => "merge",
            Self::Name => "name",
            Self::Sharing => "sharing",
        }
    }

    pub(crate) fn change(self, breaks: Breaks, summary: impl Into<String>) -> Change {
        Change { topic: self, breaks, summary: summary.into() }
    }
}

/// One difference between the old definitions and the new.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// What it is about.
    pub topic: Topic,
    /// What it breaks.
    pub breaks: Breaks,
    /// A few words for people. They may hold any text from a definition.
    pub summary: String,
}

/// Where a change shows.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    /// The API group.
    pub group: String,
    /// The kind.
    pub kind: String,
    /// Such as `v1`, or `v1beta1->v1` between two preferred versions. It is empty for a change to a whole kind.
    pub version: String,
    /// Such as `spec.ports[].labels.*`. It is empty for a change to a whole version.
    pub path: String,
}

impl Location {
    pub(crate) fn of(crd: &Crd) -> Self {
        Self::of_kind(crd.group(), crd.kind())
    }

    pub(crate) fn of_kind(group: &str, kind: &str) -> Self {
        Self { group: group.into(), kind: kind.into(), version: String::new(), path: String::new() }
    }

    pub(crate) fn versions(&self, old: &str, new: &str) -> Self {
        Self { version: if old == new { new.into() } else { format!("{old}->{new}") }, ..self.clone() }
    }

    pub(crate) fn field(&self, key: &str) -> Self {
        // An empty key would otherwise look like its parent.
        let key = if key.is_empty() { "\"\"" } else { key };
        self.below(&[if self.path.is_empty() { "" } else { "." }, key].concat())
    }

    pub(crate) fn items(&self) -> Self {
        self.below("[]")
    }

    pub(crate) fn values(&self) -> Self {
        self.field("*")
    }

    fn below(&self, step: &str) -> Self {
        let mut below = self.clone();
        below.path.push_str(step);
        below
    }
}
