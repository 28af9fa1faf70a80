/// Tells `object!` which fields are required or nullable, and which values an enum lists.
///
/// An error's text can only come from a trait, so each required name and each enum gets one. It takes whether the
/// call site has the prelude, which that text needs, and three lists:
///
/// 1. for each required name, its trait, its number and the error;
/// 2. for each struct, the trait and a type parameter for each required field, then the number and key of each nullable
///    one;
/// 3. for each enum, the error, its label, and the numbers of the values.
#[doc(hidden)]
#[macro_export]
macro_rules! __literal_checks {
    (
        $has_prelude:tt
        [$($has:ident $name_number:tt $missing:tt)*]
        [$($struct:ident $required:tt [$($null_number:tt $key:literal)*])*]
        [$($enum:ident $unlisted:tt $values:tt [$($value_number:tt)*])*]
    ) => {
        #[allow(deprecated, non_camel_case_types)]
        const _: () = {
            // In a module of its own, no name of the user's hides `diagnostic`.
            mod __checks {
                $(
                    #[cfg_attr($has_prelude, diagnostic::on_unimplemented(message = $missing, label = "it is required"))]
                    pub(super) trait $has<Struct, Path> {}

                    #[cfg_attr($has_prelude, diagnostic::do_not_recommend)]
                    impl<Given: $crate::literal::Has<$name_number, Path>, Struct, Path> $has<Struct, Path> for Given {}
                )*

                $(
                    #[cfg_attr($has_prelude, diagnostic::on_unimplemented(
                        message = $unlisted,
                        label = $values,
                        note = "to write a value that a newer CRD has, add `.into()`"
                    ))]
                    pub(super) trait $enum {}

                    $(
                        #[cfg_attr($has_prelude, diagnostic::do_not_recommend)]
                        impl $enum for $crate::literal::Key<$value_number> {}
                    )*
                )*
            }

            $(
                $crate::__requires!($struct $required);

                $(impl $crate::literal::NullableField<$crate::literal::Key<$null_number>> for $struct {
                    const KEY: &'static ::core::primitive::str = $key;
                })*
            )*

            $(impl<__Text: __checks::$enum> $crate::literal::ListsValue<__Text> for $enum {})*
        };
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __requires {
    ($struct:ident []) => {};
    ($struct:ident [$($has:ident $path:ident)*]) => {
        impl<__Given: $(__checks::$has<Self, $path> +)*, $($path),*> $crate::literal::Requires<__Given, ($($path,)*)> for $struct {}
    };
}
