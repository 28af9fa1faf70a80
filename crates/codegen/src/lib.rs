//! Turns CustomResourceDefinitions into the tokens of their Rust types. Everything here is pure.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

mod docs;
mod emit;
mod error;
mod names;
mod options;
mod select;
mod shapes;
mod sites;

use crds_schema::Crd;
use proc_macro2::TokenStream;

pub use error::Error;
pub use options::{Options, Versions};

/// The most structs and enums, before sharing, that one call names. The largest real CRDs have a few thousand.
pub const MAX_TYPES: usize = 100_000;

/// The Resource, List and Patch of each definition, with all that they contain.
pub fn generate(crds: &[Crd], options: &Options) -> Result<TokenStream, Error> {
    let roots = select::roots(crds, options)?;
    let mut sites = sites::Sites::of(&roots)?;
    let names = names::Names::choose(&mut sites, options)?;
    let shapes = shapes::Shapes::share(&sites, &names);
    Ok(emit::Emitter::new(&sites, &names, &shapes, options).all())
}
