//! Where a walk is in an object. Nothing is allocated until a violation needs the path.

pub use crds_schema::Step;

#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    /// Spelled `.name`. The server's schema checks spell the keys of maps this way too.
    Field(&'a Path<'a>, &'a str),
    /// Spelled `[key]`.
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl<'a> Path<'a> {
    pub fn field(&'a self, name: &'a str) -> Self {
        Self::Field(self, name)
    }

    pub fn key(&'a self, key: &'a str) -> Self {
        Self::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        Self::Index(self, index)
    }

    pub fn spelling(&self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Field(Self::Root, name) => (*name).to_owned(),
            Self::Field(parent, name) => format!("{}.{name}", parent.spelling()),
            Self::Key(parent, key) => format!("{}[{key}]", parent.spelling()),
            Self::Index(parent, index) => format!("{}[{index}]", parent.spelling()),
        }
    }

    pub fn steps(&self) -> Vec<Step> {
        let (parent, step) = match *self {
            Self::Root => return Vec::new(),
            Self::Field(parent, key) | Self::Key(parent, key) => (parent, Step::Key(key.into())),
            Self::Index(parent, index) => (parent, Step::Index(index)),
        };
        let mut steps = parent.steps();
        steps.push(step);
        steps
    }
}
