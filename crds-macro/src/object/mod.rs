//! `object!`, from tokens to tokens. It knows no type and reads no CRD.

mod expand;
mod parse;
mod split;
mod syntax;

use proc_macro2::TokenStream;

/// Takes the path of the `crds` crate in brackets, then `Type { ... }`.
///
/// What can be made out of a faulty literal is expanded all the same, so that an editor can complete a half-typed key.
pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    match parse::object(input, &mut errors) {
        Ok(object) => expand::object(object, errors),
        Err(error) => error.into_compile_error(),
    }
}
