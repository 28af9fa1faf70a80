//! The hooks of features that are off. An emitted `#[cfg(feature)]` would test the user's crate.

#[cfg(not(feature = "kube"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __resource_kube {
    ($($unused:tt)*) => {};
}

#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ($name:ident) => {};
}
