//! A compiled expression: variables are slots, macros are loops, and calls know their function.

use super::functions::{Body, Function, Overload, Price};
use super::types::Type;
use crate::go::regex::Pattern;

pub(super) struct Expr {
    pub form: Form,
    /// Counts the parts of one expression from zero.
    pub id: usize,
    /// The server works out such a value once, when it compiles, so it costs nothing.
    pub is_constant: bool,
    /// What the server charges to start on a path such as `a.b[0]`, apart from its steps.
    pub start_price: isize,
}

pub(super) enum Form {
    Literal(Literal),
    SelfValue,
    OldSelf,
    /// A loop's variable, counted from the outermost.
    Variable(usize),
    Select(Box<Select>),
    List(Vec<Element>),
    Map(Vec<(Expr, Element)>),
    Loop(Box<Loop>),
    Call(Box<Call>),
}

pub(super) enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Uint(u64),
    Double(f64),
    String(Box<str>),
    Bytes(Box<[u8]>),
    Type(Type<'static>),
}

pub(super) struct Select {
    pub owner: Expr,
    pub field: Field,
    pub access: Access,
}

pub(super) struct Field {
    /// As written, which is the key in a map.
    pub key: Box<str>,
    /// With escapes such as `__dash__` undone, which is the name of a property.
    pub property: Box<str>,
    /// Whether the checker found a plain string here, which saves looking up its schema.
    pub is_text: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    /// `a.b` and `a[b]`.
    Plain,
    /// `a.?b` and `a[?b]`.
    Optional,
    /// `has(a.b)`.
    Test,
}

pub(super) struct Element {
    pub value: Expr,
    /// Written `?value`: left out if the optional is empty.
    pub is_optional: bool,
}

pub(super) struct Loop {
    pub kind: LoopKind,
    pub range: Expr,
    /// Binds the index or key, and the value.
    pub has_two_variables: bool,
    pub filter: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LoopKind {
    All,
    Exists,
    ExistsOne,
    ToList,
    ToMap,
    ToMapEntries,
    SortBy,
    OptionalMap,
    OptionalFlatMap,
}

pub(super) struct Call {
    pub function: &'static Function,
    /// The receiver is then the first argument.
    pub is_member: bool,
    pub arguments: Vec<Expr>,
    /// The second argument, where that is a literal pattern.
    pub pattern: Option<Pattern>,
    /// Those that fit the arguments' types. The checker finds them, and then settles the next two.
    pub overloads: Vec<&'static Overload>,
    pub body: &'static Body,
    pub price: Price,
}

impl Expr {
    pub fn parts(&self) -> Vec<&Self> {
        match &self.form {
            Form::Literal(_) | Form::SelfValue | Form::OldSelf | Form::Variable(_) => Vec::new(),
            Form::Select(select) => vec![&select.owner],
            Form::List(elements) => elements.iter().map(|element| &element.value).collect(),
            Form::Map(entries) => entries.iter().flat_map(|(key, element)| [key, &element.value]).collect(),
            Form::Loop(repeat) => [&repeat.range].into_iter().chain(&repeat.filter).chain([&repeat.body]).collect(),
            Form::Call(call) => call.arguments.iter().collect(),
        }
    }

    /// Whether a path goes on through it, and doesn't start at its value.
    pub fn is_step(&self) -> bool {
        match &self.form {
            Form::Call(call) => matches!(call.body, Body::Index(_) | Body::Conditional),
            form => matches!(form, Form::Select(_)),
        }
    }

    pub fn literal_text(&self) -> Option<&str> {
        if let Form::Literal(Literal::String(text)) = &self.form { Some(text) } else { None }
    }
}
