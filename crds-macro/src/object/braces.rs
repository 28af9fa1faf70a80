//! Parses what stands in braces: the fields of a struct, or the entries of a map.

use std::collections::HashSet;

use crds_codegen::field_name;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};
use syn::Lit;
use syn::ext::IdentExt;

use super::parse::{Parser, trees, unwrapped};
use super::split::{after_dots, colon};
use super::syntax::{Element, Member, Tokens, Value};

/// What stands between two commas in braces.
enum Part {
    Member(Member),
    Element(Element),
}

impl Parser<'_> {
    /// A struct, unless its first key is quoted or computed, or it has several `..` and nothing else.
    pub fn braces(&mut self, group: &Group, tokens: &[TokenTree]) -> Value {
        self.depth += 1;
        let mut parts = Vec::new();
        for mut run in self.runs(tokens) {
            while !run.is_empty() {
                let (own, rest) = run.split_at(first_part_length(run));
                if let Some(next) = rest.first() {
                    self.refuse(next.span(), "expected `,` before this");
                }
                parts.extend(self.part(own, !rest.is_empty()).map(|part| (own[0].span(), part)));
                run = rest;
            }
        }
        self.depth -= 1;
        let first_keyed = parts.iter().find(|(_, part)| !matches!(part, Part::Member(Member::Base(_))));
        if first_keyed.map_or(parts.len() > 1, |(_, part)| matches!(part, Part::Element(_))) {
            Value::Map(group.delim_span(), self.entries(parts))
        } else {
            Value::Struct(group.delim_span(), self.members(parts))
        }
    }

    /// One that `lacks_comma` has its error already.
    fn part(&mut self, tokens: &[TokenTree], lacks_comma: bool) -> Option<Part> {
        if let Some(base) = after_dots(tokens) {
            return self.spread(tokens, base).map(|base| Part::Member(Member::Base(base)));
        }
        let Some(colon) = colon(tokens) else { return self.shorthand(tokens, lacks_comma) };
        let value = self.value(&tokens[colon + 1..]);
        if colon + 1 == tokens.len() && !lacks_comma {
            self.refuse(tokens[colon].span(), "expected a value after this `:`");
        }
        let element = match &unwrapped(&tokens[..colon])[..] {
            [TokenTree::Ident(key)] if is_constant(key) => {
                let name = field_name(&key.to_string());
                self.refuse(key.span(), format!("write `{name}` for a field, or `({key})` for the key of a map"));
                return None;
            }
            [TokenTree::Ident(key)] => return Some(Part::Member(Member::Field(self.field(key), value))),
            [TokenTree::Literal(key)] => match Lit::new(key.clone()) {
                Lit::Str(key) => Some(Element::Entry(key, value)),
                _ => None,
            },
            [TokenTree::Group(key)] if key.delimiter() == Delimiter::Parenthesis => {
                Tokens::new(&trees(key.stream())).map(|key| Element::ComputedEntry(key, value))
            }
            _ => None,
        };
        if element.is_none() {
            let message = "a key is the name of a field, a string in quotes, or an expression in parentheses";
            self.refuse(tokens[0].span(), message);
        }
        element.map(Part::Element)
    }

    fn shorthand(&mut self, tokens: &[TokenTree], lacks_comma: bool) -> Option<Part> {
        let field = match &unwrapped(tokens)[..] {
            [TokenTree::Ident(key)] => {
                let name = self.field(key);
                let variable = Tokens::new(&[name.clone().into()]).filter(|_| !lacks_comma);
                Member::Field(name, variable.map_or(Value::Missing, Value::Expression))
            }
            [TokenTree::Ident(key), next, ..] => {
                self.refuse(next.span(), format!("expected `:` after `{key}`"));
                Member::Field(self.field(key), Value::Missing)
            }
            _ => {
                self.refuse(tokens[0].span(), "expected `key: value`");
                return None;
            }
        };
        Some(Part::Member(field))
    }

    /// A keyword becomes the name that a generated struct gives it. A raw identifier is taken as it is.
    fn field(&mut self, key: &Ident) -> Ident {
        let text = key.to_string();
        let is_verbatim = text.starts_with("r#") || text.contains(COMPLETION_MARKER);
        let has_capitals = text.contains(|c: char| c.is_ascii_uppercase()) && !is_verbatim;
        if !has_capitals && !text.bytes().all(|byte| byte.is_ascii_lowercase()) && text != "_" {
            return key.clone();
        }
        let mut name = field_name(&text);
        name.set_span(key.span());
        if has_capitals {
            self.refuse(key.span(), format!("a key is the field's Rust name: write `{name}` for `{key}`"));
        }
        name
    }

    fn members(&mut self, parts: Vec<(Span, Part)>) -> Vec<Member> {
        let (mut members, mut given) = (Vec::new(), HashSet::new());
        for (span, part) in parts {
            match part {
                Part::Element(_) => self.refuse(span, MIXED_KEYS),
                Part::Member(Member::Field(name, _)) if !given.insert(Some(name.unraw().to_string())) => {
                    self.refuse(span, format!("the field `{name}` is given twice"));
                }
                Part::Member(Member::Base(_)) if !given.insert(None) => {
                    self.refuse(span, "a struct takes only one `..base`");
                }
                Part::Member(member) => members.push(member),
            }
        }
        members
    }

    fn entries(&mut self, parts: Vec<(Span, Part)>) -> Vec<Element> {
        let (mut elements, mut given) = (Vec::new(), HashSet::new());
        for (span, part) in parts {
            match part {
                Part::Member(Member::Field(..)) => self.refuse(span, MIXED_KEYS),
                Part::Member(Member::Base(entries)) => elements.push(Element::Spread(span, entries)),
                Part::Element(Element::Entry(key, _)) if !given.insert(key.value()) => {
                    self.refuse(span, format!("the key {:?} is given twice", key.value()));
                }
                Part::Element(element) => elements.push(element),
            }
        }
        elements
    }
}

/// rust-analyzer puts this at the cursor, and looks for it in the expansion.
const COMPLETION_MARKER: &str = "raCompletionMarker";

const MIXED_KEYS: &str = "the keys in one pair of braces are either all fields, without quotes, or all keys of a map, \
                          in quotes or parentheses";

/// All of a run, unless a comma is missing in it and so it holds a further key.
fn first_part_length(run: &[TokenTree]) -> usize {
    let value_start = match (colon(run), run) {
        _ if after_dots(run).is_some() => 2,
        (Some(2), [TokenTree::Ident(_), TokenTree::Ident(_), ..]) => return 1,
        (_, [TokenTree::Ident(_), rest @ ..]) if after_dots(rest).is_some() => return 1,
        (Some(colon), _) => colon + 1,
        (None, _) => return run.len(),
    };
    colon(&run[value_start..]).filter(|&next| next > 0).map_or(run.len(), |next| value_start + next - 1)
}

fn is_constant(key: &Ident) -> bool {
    let text = key.to_string();
    text.contains(|c: char| c.is_ascii_uppercase()) && !text.contains(char::is_lowercase)
}
