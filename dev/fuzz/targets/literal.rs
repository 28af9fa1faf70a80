//! Any tokens expand without a panic. A Rust expression that is a value stays one piece, and expands to valid Rust.

#![no_main]

#[path = "../../../crds-macro/src/object/mod.rs"]
mod object;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tokens) = text.parse::<TokenStream>() else { return };
    object::expand(quote!([crds] #tokens));
    // syn has no limit on depth. Braces and brackets are the macro's own, and no field takes a closure or a range.
    if text.len() < 200
        && let Ok(value) = syn::parse2::<Expr>(tokens)
        && matches!(value, Expr::Call(_) | Expr::MethodCall(_) | Expr::Binary(_) | Expr::Reference(_) | Expr::If(_))
        && !text.contains(['|', '#'])
        // syn takes a bound in an expression's generic arguments, which rustc refuses.
        && !text.replace("::", "").contains(':')
        && !text.contains("..")
        && !text.contains("Some")
    {
        let value = value.into_token_stream();
        let expansion = object::expand(quote!([crds] T { first: #value, second: 1 }));
        assert!(expansion.to_string().contains(&format!("match ({value})")), "{expansion}");
        syn::parse2::<Expr>(expansion).unwrap();
    }
});
