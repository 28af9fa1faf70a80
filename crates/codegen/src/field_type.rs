//! The parts of a field's Rust type, from the outside in.

/// What a field wraps its value in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrapper {
    /// Nothing: the field always has a value.
    Bare,
    /// `Option<T>`.
    Option,
    /// `Option<Box<T>>`.
    OptionBox,
}

/// One layer around the contents of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// `Vec<T>`.
    List,
    /// `BTreeMap<String, T>`.
    Map,
    /// `Option<T>`, for an item or value that may be null.
    Nullable,
}

/// What is innermost in a field's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Contents {
    /// A type that needs no generating.
    Scalar(Scalar),
    /// A struct or an enum.
    Shape(ShapeId),
    /// The type at this index of the `replace` option.
    Replaced(usize),
}

/// Stands for one struct or enum within one call. A struct's id is greater than those of the types in it.
pub type ShapeId = usize;

/// A type that needs no generating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    /// `bool`.
    Bool,
    /// `i32`.
    I32,
    /// `i64`.
    I64,
    /// `f64`.
    F64,
    /// `String`.
    String,
    /// `crds::DateTime`.
    DateTime,
    /// `crds::IntOrString`.
    IntOrString,
    /// `serde_json::Value`.
    Json,
    /// `BTreeMap<String, serde_json::Value>`, for an object that declares nothing about its contents.
    JsonMap,
}

/// The whole type of a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldType {
    /// What is outermost. A setter takes the value without it.
    pub wrapper: Wrapper,
    /// The lists and maps within that, the outermost first.
    pub containers: Vec<Container>,
    /// What they hold.
    pub contents: Contents,
}

impl FieldType {
    /// The type without its wrapper, as a person would write it. `name` is for contents that are no scalar.
    pub fn unwrapped(&self, name: &str) -> String {
        let innermost = match self.contents {
            Contents::Scalar(Scalar::Bool) => "bool",
            Contents::Scalar(Scalar::I32) => "i32",
            Contents::Scalar(Scalar::I64) => "i64",
            Contents::Scalar(Scalar::F64) => "f64",
            Contents::Scalar(Scalar::String) => "String",
            Contents::Scalar(Scalar::DateTime) => "DateTime",
            Contents::Scalar(Scalar::IntOrString) => "IntOrString",
            Contents::Scalar(Scalar::Json) => "Value",
            Contents::Scalar(Scalar::JsonMap) => "BTreeMap<String, Value>",
            Contents::Shape(_) | Contents::Replaced(_) => name,
        };
        self.containers.iter().rfold(innermost.to_owned(), |inner, container| match container {
            Container::List => format!("Vec<{inner}>"),
            Container::Map => format!("BTreeMap<String, {inner}>"),
            Container::Nullable => format!("Option<{inner}>"),
        })
    }
}
