//! A literal, as it was written.

use proc_macro2::extra::DelimSpan;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::LitStr;

pub struct Object {
    pub crate_path: TokenStream,
    pub ty: TokenStream,
    pub value: Value,
}

pub enum Value {
    /// Also `{}` and `{ ..base }`, which may turn out to be a map.
    Struct(DelimSpan, Vec<Member>),
    Map(DelimSpan, Vec<Element>),
    List(DelimSpan, Vec<Element>),
    Null(Span),
    Text(LitStr),
    /// One without a suffix, whose type is therefore the field's to choose.
    Integer(Tokens),
    Expression(Tokens),
    /// It has yet to be typed, and an error says so.
    Missing,
}

/// A part of a struct.
pub enum Member {
    Field(Ident, Value),
    Base(Tokens),
}

/// A part of a list or a map.
pub enum Element {
    Item(Value),
    Entry(LitStr, Value),
    ComputedEntry(Tokens, Value),
    /// With the span of its `..`.
    Spread(Span, Tokens),
}

/// Rust code, which only the compiler parses. There is at least one token.
pub struct Tokens(Vec<TokenTree>);

impl Tokens {
    pub fn new(tokens: &[TokenTree]) -> Option<Self> {
        (!tokens.is_empty()).then(|| Self(tokens.to_vec()))
    }

    /// The spans of the first token and the last, since stable Rust cannot join them.
    pub fn ends(&self) -> [Span; 2] {
        [self.0[0].span(), self.0[self.0.len() - 1].span()]
    }

    pub fn into_stream(self) -> TokenStream {
        self.0.into_iter().collect()
    }
}
