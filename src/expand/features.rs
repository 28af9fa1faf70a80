//! The hooks through which features add to generated types. An emitted `#[cfg(feature)]` would test the user's crate.

#[cfg(not(feature = "__kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_kube {
    ($($unused:tt)*) => {};
}

#[cfg(not(feature = "validate"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_validate {
    ($($unused:tt)*) => {};
}

/// Gives these types `JsonSchema`.
#[cfg(feature = "schemars")]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_schemars {
    (named: $($unused:tt)*) => {};
    ($($name:ident $origin:tt)*) => {
        $($crate::__json_schema!([$crate::__private::schemars] $name $origin);)*
    };
}

/// Without the feature, only the types that `derive` has `named` get it, from the user's own `schemars`.
#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_schemars {
    (named: $($name:ident $origin:tt)*) => {
        $($crate::__json_schema!([::schemars] $name $origin);)*
    };
    ($($unused:tt)*) => {};
}

/// Gives a struct all the traits of `__order!`.
#[cfg(feature = "ord")]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_ord {
    (named: $($unused:tt)*) => {};
    ($($fields:tt)*) => {
        $crate::__order!([Eq Hash PartialOrd Ord] [$($fields)*]);
    };
}

/// Without the feature, it gets only those that `derive` has `named`.
#[cfg(not(feature = "ord"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_ord {
    (named: $traits:tt $fields:tt) => {
        $crate::__order!($traits $fields);
    };
    ($($unused:tt)*) => {};
}
