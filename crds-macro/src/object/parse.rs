//! Tokens to [`Object`]. A faulty part is reported and left out, and the rest is kept.

use crds_codegen::MAX_LITERAL_DEPTH;
use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use syn::{Error, Lit};

use super::split::{after_dots, at_commas, colon, is_punct};
use super::syntax::{Element, Object, Tokens, Value};

pub fn object(input: TokenStream, errors: &mut Vec<Error>) -> syn::Result<Object> {
    let mut tokens = trees(input);
    tokens.pop_if(|last| is_punct(last, ','));
    match &tokens[..] {
        [TokenTree::Group(crate_path), ty @ .., TokenTree::Group(body)]
            if body.delimiter() == Delimiter::Brace && !ty.is_empty() =>
        {
            let value = Parser { errors, depth: 0 }.braces(body, &trees(body.stream()));
            Ok(Object { crate_path: crate_path.stream(), ty: ty.iter().cloned().collect(), value })
        }
        tokens => Err(Error::new(
            tokens.get(1..).and_then(<[_]>::last).map_or_else(Span::call_site, TokenTree::span),
            "expected a type and its fields, as in `object!(Gateway { metadata: { name: \"edge\" } })`",
        )),
    }
}

pub fn trees(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

pub struct Parser<'a> {
    errors: &'a mut Vec<Error>,
    pub depth: usize,
}

impl Parser<'_> {
    pub fn refuse(&mut self, span: Span, message: impl std::fmt::Display) {
        self.errors.push(Error::new(span, message));
    }

    pub fn value(&mut self, tokens: &[TokenTree]) -> Value {
        match tokens {
            [TokenTree::Group(group)] if self.depth >= MAX_LITERAL_DEPTH => {
                self.refuse(
                    group.span_open(),
                    format!("this nests deeper than the limit of {MAX_LITERAL_DEPTH} levels"),
                );
                return Value::Missing;
            }
            [TokenTree::Group(group)] => {
                let inner = trees(group.stream());
                match group.delimiter() {
                    Delimiter::Brace if !is_block(&inner) => return self.braces(group, &inner),
                    Delimiter::Bracket if !has_semicolon(&inner) => return self.list(group, &inner),
                    _ => {}
                }
            }
            // A literal needs no `Some`, but habit writes one.
            [TokenTree::Ident(some), TokenTree::Group(group)]
                if group.delimiter() == Delimiter::Parenthesis && some == "Some" =>
            {
                let inner = trees(group.stream());
                match &inner[..] {
                    [TokenTree::Literal(_)] => return self.value(&inner),
                    [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => return self.value(&inner),
                    [TokenTree::Group(group)] if group.delimiter() == Delimiter::Bracket => return self.value(&inner),
                    _ => {}
                }
            }
            _ => {}
        }
        let Some(code) = Tokens::new(tokens) else { return Value::Missing };
        match &unwrapped(tokens)[..] {
            [TokenTree::Ident(word)] if word == "null" => Value::Null(word.span()),
            [sign @ .., TokenTree::Literal(literal)] if sign.iter().all(|token| is_punct(token, '-')) => {
                match Lit::new(literal.clone()) {
                    Lit::Str(text) if sign.is_empty() => Value::Text(text),
                    Lit::Int(integer) if integer.suffix().is_empty() => Value::Integer(code),
                    _ => Value::Expression(code),
                }
            }
            _ => Value::Expression(code),
        }
    }

    /// The runs between commas. A comma too many is an error.
    pub fn runs<'t>(&mut self, tokens: &'t [TokenTree]) -> Vec<&'t [TokenTree]> {
        let mut runs = Vec::new();
        for (run, comma) in at_commas(tokens) {
            match comma {
                Some(comma) if run.is_empty() => self.refuse(comma.span(), "expected something before this `,`"),
                _ => runs.push(run),
            }
        }
        runs
    }

    fn list(&mut self, group: &Group, tokens: &[TokenTree]) -> Value {
        self.depth += 1;
        let mut elements = Vec::new();
        for run in self.runs(tokens) {
            if let Some(colon) = colon(run) {
                self.refuse(run[colon].span(), "an item that has keys goes in braces, as in `[{ name: \"a\" }]`");
            } else if let Some(items) = after_dots(run) {
                elements.extend(self.spread(run, items).map(|items| Element::Spread(run[0].span(), items)));
            } else {
                elements.push(Element::Item(self.value(run)));
            }
        }
        self.depth -= 1;
        Value::List(group.delim_span(), elements)
    }

    pub fn spread(&mut self, run: &[TokenTree], rest: &[TokenTree]) -> Option<Tokens> {
        let tokens = Tokens::new(rest).filter(|_| !is_punct(&rest[0], '.'));
        if tokens.is_none() {
            self.refuse(run[1].span(), "expected an expression after the two dots, as in `..others`");
        }
        tokens
    }
}

/// The tokens without the invisible group that a `macro_rules!` puts around its `$literal` or `$expr`.
pub fn unwrapped(tokens: &[TokenTree]) -> std::borrow::Cow<'_, [TokenTree]> {
    match tokens {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => trees(group.stream()).into(),
        _ => tokens.into(),
    }
}

fn has_semicolon(tokens: &[TokenTree]) -> bool {
    tokens.iter().any(|token| is_punct(token, ';'))
}

/// Whether braces hold Rust code. `{ name }` is a struct, and `{ name = value }` is a mistaken one.
fn is_block(tokens: &[TokenTree]) -> bool {
    let start = &tokens[..tokens.len().min(3)];
    match &unwrapped(tokens)[..] {
        [] | [TokenTree::Ident(_)] => false,
        _ if colon(start) == Some(1) || after_dots(tokens).is_some() => false,
        _ if has_semicolon(tokens) => true,
        [TokenTree::Ident(_), rest @ ..] if after_dots(rest).is_some() => false,
        [TokenTree::Ident(_), equals, next, ..] if is_punct(equals, '=') && !is_punct(next, '=') => false,
        _ => colon(tokens).is_none() && at_commas(tokens).iter().all(|(_, comma)| comma.is_none()),
    }
}
