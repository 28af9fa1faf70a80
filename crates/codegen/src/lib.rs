//! Turns CustomResourceDefinitions into the tokens of their Rust types. Everything here is pure.
//!
//! This is a part of the `crds` crate, and has no stable interface of its own.

mod api;
mod core_types;
mod docs;
mod emit;
mod error;
mod facts;
mod field_type;
mod limits;
mod names;
mod options;
mod plan;
mod select;
mod shapes;
mod sites;

use crds_schema::Crd;
use proc_macro2::TokenStream;

pub use api::{PathType, RustApi, RustBody, RustField, RustKind, RustPath, RustStruct, RustType, RustVariant};
pub use core_types::core_type_names;
pub use error::Error;
pub use field_type::{Container, Contents, FieldType, Scalar, ShapeId, Wrapper};
pub use limits::{MAX_ENUM_VALUES, MAX_FIELDS, MAX_LAYERS, MAX_LITERAL_DEPTH, MAX_TYPES};
pub use names::{field_name, text_number};
pub use options::{Derive, Options, Versions};

use crate::plan::Plan;

/// The Resource, List and Patch of each definition, with all that they contain.
pub fn generate(crds: &[Crd], options: &Options) -> Result<TokenStream, Error> {
    let roots = select::roots(crds, options)?;
    let plan = Plan::of(&roots, options)?;
    limits::check(&plan.sites, &plan.names)?;
    Ok(emit::Emitter::new(&plan, options).all())
}

/// What [`generate`] gives a program to use. It fails where that does, except for [`RustApi::past_limit`].
pub fn describe(crds: &[Crd], options: &Options) -> Result<RustApi, Error> {
    let roots = select::roots(crds, options)?;
    Ok(RustApi::of(&Plan::of(&roots, options)?))
}
