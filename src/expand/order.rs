/// Gives a struct `Eq`, `Hash`, `PartialOrd` or `Ord`, which like its `PartialEq` are those of its JSON.
///
/// It takes the traits, and then the struct's name with each field's name and module of `access`.
#[doc(hidden)]
#[macro_export]
macro_rules! __order {
    ([$($trait:ident)*] $fields:tt) => {
        $($crate::__order!($trait $fields);)*
    };
    (Eq [$name:ident $($fields:tt)*]) => {
        impl ::core::cmp::Eq for $name {}
    };
    (Hash [$name:ident $($fields:tt)*]) => {
        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                $crate::__private::hash($crate::__private::erase::shared(self), hasher)
            }
        }
    };
    (PartialOrd [$name:ident $($fields:tt)*]) => {
        impl ::core::cmp::PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
            }
        }
    };
    (Ord [$name:ident $($field:ident $access:ident)*]) => {
        impl ::core::cmp::Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                $crate::__private::FieldOrder::of(self, other)
                    $(.field($crate::__private::$access::show, &self.$field, &other.$field))*
                    .finish()
            }
        }
    };
}
