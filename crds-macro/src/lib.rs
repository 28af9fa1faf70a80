//! The procedural macro behind `crds::crd_types!`, which is the one to call.

mod arguments;
mod files;
mod package;

use proc_macro2::TokenStream;
use quote::quote;

use crate::arguments::Arguments;
use crate::files::Files;

/// Takes the path of the `crds` crate in brackets, then the arguments of `crds::crd_types!`.
#[proc_macro]
pub fn crd_types(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: TokenStream) -> syn::Result<TokenStream> {
    let Arguments { paths, kinds, mut options } = syn::parse2(input)?;
    let files = Files::read(&paths, kinds.as_deref())?;
    options.files = files.paths();
    let types = crds_codegen::generate(&files.crds, &options).map_err(|error| files.blame(&error))?;
    let tracking = files.tracking();
    Ok(quote!(#tracking #types))
}
