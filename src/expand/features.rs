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

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($name:ident) => {};
}

#[cfg(feature = "ord")]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_ord {
    ($($tokens:tt)*) => {
        $crate::__order!($($tokens)*);
    };
}

#[cfg(not(feature = "ord"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __feature_ord {
    ($($unused:tt)*) => {};
}
