//! What the expansion of `object!` calls.
//!
//! The macro sees no types. It starts from `Default` and assigns field by field, and the compiler's choice among
//! methods of one name decides what each assignment does. That choice has an order, which impls of one trait lack: a
//! method that takes the receiver as it is wins over one that borrows it, and that over one that borrows it mutably
//! or dereferences it. So each step has methods for the types that we know, and a last one for all others.

mod collection;
mod constant;
mod convert;
mod free_form;
mod items;
mod key;
mod null;
mod structure;

pub use constant::{Choose, ListsValue};
pub use crds_macro::object;
pub use key::{Has, Key};
pub use null::NullableField;
pub use structure::{Check, Requires};

/// The expansion imports all of these. The user's expressions see them too, hence the underscores.
pub mod steps {
    pub use std::default::Default as __Default;
    pub use std::mem::swap as __swap;
    pub use std::option::Option::Some as __Some;

    pub use super::collection::{List as __List, Map as __Map};
    pub use super::constant::{Choose as _, Integer as _, OtherInteger as _, OtherText as _, WrongConstant as _};
    pub use super::convert::{Convert as _, Field as _};
    pub use super::items::{AnyItems as _, AnySpread as _, OpenItem as _, Spread as __Spread};
    pub use super::key::{Base as __Base, Key as __Key, Keys as __Keys};
    pub use super::null::{AddNull as __AddNull, JsonNull as _, RememberNull as _};
    pub use super::structure::{
        AnyStruct as _, Check as _, Forget as _, OpenBare as _, OpenBox as _, OpenOption as _, no_base as __no_base,
    };
}

#[doc = crds_macro::manual_page!("literals.md")]
#[macro_export]
macro_rules! object {
    ($($literal:tt)*) => {
        $crate::literal::object! { [$crate] $($literal)* }
    };
}
