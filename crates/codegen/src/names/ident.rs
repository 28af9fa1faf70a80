use proc_macro2::{Ident, Span};

use super::words::snake_case;

/// The name of the field with this key, unless another key of its struct has taken it.
pub fn field_name(key: &str) -> Ident {
    ident(&snake_case(key))
}

/// The one caller of `Ident::new`, which panics on a bad name. `name` holds ASCII letters, digits and
/// underscores, or else came from an identifier.
pub(crate) fn ident(name: &str) -> Ident {
    let span = Span::call_site();
    match name {
        "self" | "Self" | "super" | "crate" => Ident::new(&format!("{name}_"), span),
        _ if name.as_bytes()[0].is_ascii_digit() => Ident::new(&format!("_{name}"), span),
        _ if name.len() <= "continue".len() && KEYWORDS.binary_search(&name).is_ok() => Ident::new_raw(name, span),
        _ => Ident::new(name, span),
    }
}

/// Those of every edition, and those reserved. Sorted.
const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];
