/// Makes a struct walkable, and gives it `Debug`, `PartialEq`, `Serialize` and `Deserialize`.
///
/// A root gives the keys of its header after its name. The brackets hold the entries of its table that differ
/// from `Table::PLAIN`. Each field is given as its index, name, name as text (`stringify!` would cost an
/// expansion each), key, `Presence` and module of `access`.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    (
        $name:ident $($header_key:literal)* [$($entry:ident: $value:expr),*]
        $($index:literal $field:ident $word:literal $key:literal $presence:ident $access:ident,)*
    ) => {
        impl $crate::__private::Struct for $name {
            #[inline]
            fn parts(&self) -> (&'static $crate::__private::Table, &$crate::UnknownFields) {
                let table = &$crate::__private::Table {
                    name: ::core::stringify!($name),
                    keys: &[$($key,)* $($header_key),*],
                    names: &[$($word),*],
                    presence: &[$($crate::__private::Presence::$presence),*],
                    $($entry: $value,)*
                    ..$crate::__private::Table::PLAIN
                };
                (table, &self.unknown_fields)
            }

            #[inline]
            fn show<'a>(&'a self, sink: &mut dyn $crate::__private::Sink<'a>) {
                $($crate::__private::access::$access::show(&self.$field, $index, sink);)*
            }

            #[inline]
            fn slot(
                &mut self,
                index: ::core::primitive::usize,
                intent: $crate::__private::Intent,
            ) -> $crate::__private::Slot<'_> {
                match index {
                    $($index => $crate::__private::access::$access::slot(&mut self.$field, intent),)*
                    _ => $crate::__private::Slot::Unknown(&mut self.unknown_fields),
                }
            }
        }

        $crate::__json_schema!($name);
        $crate::__feature_ord!($name);

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug($crate::__private::erase::shared(self), f)
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                $crate::__private::equal(self, other, true $(&& self.$field == other.$field)*)
            }
        }

        impl $crate::serde::Serialize for $name {
            fn serialize<__S: $crate::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                $crate::__private::serialize($crate::__private::erase::shared(self), serializer)
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }
    };
}
