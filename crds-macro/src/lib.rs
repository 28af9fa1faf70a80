//! The procedural macros behind `crds::crd_types!` and `crds::object!`, which are the ones to call.

mod arguments;
mod files;
mod manual;
mod object;
mod package;
mod prelude;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::arguments::Arguments;
use crate::files::Files;

/// Takes the path of the `crds` crate in brackets, then the arguments of `crds::crd_types!`.
#[proc_macro]
pub fn crd_types(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Takes the path of the `crds` crate in brackets, then the literal of `crds::object!`.
#[proc_macro]
pub fn object(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    object::expand(input.into()).into()
}

/// The number by which `object!` knows a string or a field's name, for the types that `crds` itself declares.
#[proc_macro]
pub fn text_number(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let number = crds_codegen::text_number(&syn::parse_macro_input!(input as syn::LitStr).value());
    quote!(#number).into()
}

/// The text of a page in the `docs` folder of `crds`, for its rustdoc.
#[proc_macro]
pub fn manual_page(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let name = syn::parse_macro_input!(input as syn::LitStr);
    let root = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    match std::fs::read_to_string(std::path::Path::new(&root).join("docs").join(name.value())) {
        Ok(page) => manual::with_rustdoc_links(&page).into_token_stream().into(),
        Err(error) => syn::Error::new(name.span(), error).into_compile_error().into(),
    }
}

fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Arguments { paths, kinds, mut options } = syn::parse2(input)?;
    let files = Files::read(&paths, kinds.as_deref())?;
    options.files = files.paths();
    options.has_prelude = !paths[0].span().unwrap().local_file().is_some_and(|file| prelude::may_be_off(&file));
    let types = crds_codegen::generate(&files.crds, &options).map_err(|error| files.blame(&error))?;
    let tracking = files.tracking();
    Ok(quote!(#tracking #types))
}
