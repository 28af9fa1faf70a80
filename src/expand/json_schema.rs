/// Implements `JsonSchema`, from the `schemars` at the path in brackets. Each type comes with the Resource and the path that it
/// was generated from, if it has them.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_schema {
    ([$($schemars:tt)*] $name:ident [$($root:ident $path:literal)?]) => {
        #[allow(deprecated)]
        impl $($schemars)*::JsonSchema for $name {
            // A CRD may hold no `$ref`, and types of different modules share names.
            #[inline]
            fn inline_schema() -> ::core::primitive::bool {
                true
            }

            #[inline]
            fn schema_name() -> ::std::borrow::Cow<'static, ::core::primitive::str> {
                ::std::borrow::Cow::Borrowed(::core::stringify!($name))
            }

            #[inline]
            fn json_schema(_: &mut $($schemars)*::SchemaGenerator) -> $($schemars)*::Schema {
                let origin = ::core::option::Option::None $(.or($crate::__private::origin::<$root>($path)))?;
                ::core::convert::TryFrom::try_from($crate::__private::json_schema::<Self>(origin)).unwrap_or_default()
            }
        }
    };
}
