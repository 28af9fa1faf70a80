//! The manual, besides the pages of [`crd_types!`](crate::crd_types) and [`object!`](crate::object).
//!
//! Start with the [`tutorial`], and go on to [`sets`].

// A page's links are written for Markdown files.
#![allow(rustdoc::redundant_explicit_links)]

/// Each page comes with the condition under which its examples can run here.
macro_rules! pages {
    ($($module:ident $file:literal if $can_run:meta;)*) => {$(
        #[cfg(any(not(doctest), $can_run))]
        #[doc = crds_macro::manual_page!($file)]
        pub mod $module {}
    )*};
}

pages! {
    types "types.md" if all();
    sets "sets.md" if feature = "__kube";
    apply "apply.md" if all(feature = "__kube", feature = "schemars", feature = "yaml");
    validation "validation.md" if feature = "validate";
    pins "pins.md" if all();
    diff "diff.md" if all();
    kopium "kopium.md" if feature = "__kube";
    performance "performance.md" if all();
    // dev/scripts/test-tutorial runs the first, and dev/cluster the two that need the catalogue.
    tutorial "tutorial.md" if any();
    built_in "built-in.md" if any();
    catalogue "catalogue.md" if any();
}

#[cfg(all(doctest, feature = "__kube"))]
#[doc = include_str!("../README.md")]
struct Readme;
