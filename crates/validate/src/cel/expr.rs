//! A compiled expression: variables are slots, macros are loops, and patterns are compiled.

use regex::Regex;

pub(super) enum Expr {
    Literal(Literal),
    SelfValue,
    OldSelf,
    /// A loop's variable, counted from the outermost.
    Variable(usize),
    Select(Box<Expr>, Field),
    Has(Box<Expr>, Field),
    Index(Box<[Expr; 2]>),
    /// `a.?b` and `a[?b]`.
    OptionalIndex(Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// `&&` is decided by a false operand, and `||` by a true one.
    Logic {
        decided_by: bool,
        operands: Box<[Expr; 2]>,
    },
    Conditional(Box<[Expr; 3]>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `or`, or `orValue` if it unwraps.
    Fallback {
        unwraps: bool,
        operands: Box<[Expr; 2]>,
    },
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
    Type(&'static str),
}

pub(super) struct Field {
    /// As written, which is the key in a map.
    pub key: Box<str>,
    /// With escapes such as `__dash__` undone, which is the name of a property.
    pub property: Box<str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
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
    pub name: String,
    /// The receiver is then the first argument.
    pub is_member: bool,
    pub arguments: Vec<Expr>,
    /// The second argument, where that is a literal pattern.
    pub regex: Option<Regex>,
}

impl Expr {
    /// The server builds such values once, when it compiles, so they cost nothing.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Literal(_) => true,
            Self::List(elements) => elements.iter().all(|element| element.value.is_constant()),
            Self::Map(entries) => entries.iter().all(|(key, it)| key.is_constant() && it.value.is_constant()),
            _ => false,
        }
    }
}
