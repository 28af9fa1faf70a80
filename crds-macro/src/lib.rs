//! The procedural macros behind `crds::crd_types!` and `crds::object!`, which are the ones to call.

mod arguments;
mod files;
mod object;
mod package;
mod prelude;

use proc_macro2::TokenStream;
use quote::quote;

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

fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Arguments { paths, kinds, mut options } = syn::parse2(input)?;
    let files = Files::read(&paths, kinds.as_deref())?;
    options.files = files.paths();
    options.has_prelude = !paths[0].span().unwrap().local_file().is_some_and(|file| prelude::may_be_off(&file));
    let types = crds_codegen::generate(&files.crds, &options).map_err(|error| files.blame(&error))?;
    let tracking = files.tracking();
    Ok(quote!(#tracking #types))
}
