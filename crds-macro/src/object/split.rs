//! Finds the commas and colons of a literal among those of the Rust expressions in it.
//!
//! Parsing the expressions would need syn's feature `full`, and would fail on the one that is being typed.

use proc_macro2::{Spacing, TokenTree};

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn is_joint(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character && punct.spacing() == Spacing::Joint)
}

/// The runs of tokens between commas, each with the comma after it. A trailing comma starts no run.
pub fn at_commas(tokens: &[TokenTree]) -> Vec<(&[TokenTree], Option<&TokenTree>)> {
    let (mut runs, mut start, mut open_angles) = (Vec::new(), 0, 0_usize);
    for (at, token) in tokens.iter().enumerate() {
        let TokenTree::Punct(punct) = token else { continue };
        let before = tokens[start..at].last();
        match punct.as_char() {
            ',' if open_angles == 0 => {
                runs.push((&tokens[start..at], Some(token)));
                start = at + 1;
            }
            '<' if open_angles > 0 || starts_generics(before) || ends_in_cast(&tokens[start..at]) => open_angles += 1,
            '>' if !before.is_some_and(|before| is_joint(before, '-')) => open_angles = open_angles.saturating_sub(1),
            _ => {}
        }
    }
    if start < tokens.len() {
        runs.push((&tokens[start..], None));
    }
    runs
}

/// A `<` compares or shifts if it follows an operand. Otherwise it is that of `::<A, B>` or `<A as B<C, D>>::e`.
fn starts_generics(before: Option<&TokenTree>) -> bool {
    match before {
        Some(token @ TokenTree::Punct(punct)) => !matches!(punct.as_char(), '?' | '>') && !is_joint(token, '<'),
        Some(TokenTree::Ident(word)) => word == "if" || word == "match",
        Some(_) => false,
        None => true,
    }
}

/// Whether the tokens end in a path that is the type of a cast, as in `as &'a b::C`. Rust takes a `<` there for generics.
fn ends_in_cast(tokens: &[TokenTree]) -> bool {
    let is_as = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word == "as");
    let Some(cast) = tokens.iter().rposition(is_as) else { return false };
    let mut path = &tokens[cast + 1..];
    loop {
        path = match path {
            [quote, _, rest @ ..] if is_punct(quote, '\'') => rest,
            [first, rest @ ..] if is_punct(first, '&') || is_punct(first, '*') => rest,
            _ => return path.iter().all(|token| matches!(token, TokenTree::Ident(_)) || is_punct(token, ':')),
        };
    }
}

/// The place of the first colon that is neither half of a `::` nor that of a loop's label.
pub fn colon(tokens: &[TokenTree]) -> Option<usize> {
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        at += match tokens.get(at + 1) {
            Some(next) if is_joint(token, ':') && is_punct(next, ':') => 2,
            _ if is_punct(token, '\'') => 3,
            _ if is_punct(token, ':') => return Some(at),
            _ => 1,
        };
    }
    None
}

/// What follows a leading `..`.
pub fn after_dots(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [first, second, rest @ ..] if is_joint(first, '.') && is_punct(second, '.') => Some(rest),
        _ => None,
    }
}
