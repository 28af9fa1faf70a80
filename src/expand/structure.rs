/// Makes a struct walkable, and gives it `Clone`, `Debug`, `Default`, `PartialEq`, `Serialize` and `Deserialize`.
///
/// It takes the struct's name and the parts of its `Table`. Each field is then given as its index, name, module of
/// `access`, and default.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    (
        $name:ident $names:literal $presence:literal [$($keys:tt)*] [$($flags:tt)*]
        $($index:literal $field:ident $access:ident [$($default:tt)*])*
    ) => {
        impl $crate::__private::Struct for $name {
            #[inline]
            fn parts(&self) -> (&'static $crate::__private::Table, &$crate::UnknownFields) {
                (
                    &$crate::__private::Table {
                        names: $names,
                        presence: $presence,
                        keys: &[$($keys)*],
                        flags: &$crate::__private::$($flags)*,
                    },
                    &self.unknown_fields,
                )
            }

            #[inline]
            fn show<'a>(&'a self, sink: &mut dyn $crate::__private::Sink<'a>) {
                $($crate::__private::$access::show(&self.$field, $index, sink);)*
            }

            #[inline]
            fn slot(
                &mut self,
                index: ::core::primitive::usize,
                intent: $crate::__private::Intent,
            ) -> $crate::__private::Slot<'_> {
                match index {
                    $($index => $crate::__private::$access::slot(&mut self.$field, intent),)*
                    _ => $crate::__private::Slot::Unknown(&mut self.unknown_fields),
                }
            }
        }

        impl ::core::clone::Clone for $name {
            #[inline]
            fn clone(&self) -> Self {
                Self {
                    $($field: $crate::__private::$access::clone(&self.$field),)*
                    unknown_fields: ::core::clone::Clone::clone(&self.unknown_fields),
                }
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_struct(self, f)
            }
        }

        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                Self { $($field: $crate::__private::$($default)*,)* unknown_fields: $crate::__private::NO_UNKNOWN_FIELDS }
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                $crate::__private::equal(self, other, true $(&& $crate::__private::$access::eq(&self.$field, &other.$field))*)
            }
        }

        impl $crate::serde::Serialize for $name {
            fn serialize<__S: $crate::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::__private::serialize_struct(self, serializer)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            #[inline]
            fn deserialize<__D: $crate::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }

        $crate::__feature_ord!($name $($field $access)*);
    };
}
