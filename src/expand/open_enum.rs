/// Makes an enum with an `Other(String)` variant behave as the string that it stands for.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum {
    ($name:ident $($variant:ident $value:literal,)*) => {
        impl $name {
            /// The value as it is written in JSON.
            #[inline]
            pub fn as_str(&self) -> &::core::primitive::str {
                // A match of only constants becomes a table, where any other would be a jump.
                let listed = match self {
                    $(Self::$variant => $value,)*
                    Self::Other(_) => "",
                };
                if let Self::Other(text) = self { text } else { listed }
            }
        }

        impl ::core::convert::From<&::core::primitive::str> for $name {
            #[inline]
            fn from(text: &::core::primitive::str) -> Self {
                match text {
                    $($value => Self::$variant,)*
                    _ => Self::Other(::std::borrow::ToOwned::to_owned(text)),
                }
            }
        }

        impl ::core::convert::From<::std::string::String> for $name {
            #[inline]
            fn from(text: ::std::string::String) -> Self {
                ::core::convert::From::from(text.as_str())
            }
        }

        /// The empty string, so that no choice is made by accident.
        impl ::core::default::Default for $name {
            #[inline]
            fn default() -> Self {
                ::core::convert::From::from("")
            }
        }

        impl ::core::convert::AsRef<::core::primitive::str> for $name {
            #[inline]
            fn as_ref(&self) -> &::core::primitive::str {
                self.as_str()
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }

        /// Compares the strings, so an `Other` that spells a listed value equals its variant.
        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> ::core::primitive::bool {
                match (self, other) {
                    (Self::Other(_), _) | (_, Self::Other(_)) => self.as_str() == other.as_str(),
                    _ => ::core::mem::discriminant(self) == ::core::mem::discriminant(other),
                }
            }
        }

        impl ::core::cmp::Eq for $name {}

        impl ::core::cmp::PartialEq<&::core::primitive::str> for $name {
            #[inline]
            fn eq(&self, other: &&::core::primitive::str) -> ::core::primitive::bool {
                self.as_str() == *other
            }
        }

        impl ::core::cmp::PartialEq<::core::primitive::str> for $name {
            #[inline]
            fn eq(&self, other: &::core::primitive::str) -> ::core::primitive::bool {
                self.as_str() == other
            }
        }

        /// Orders the strings.
        impl ::core::cmp::Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(self.as_str(), other.as_str())
            }
        }

        impl ::core::cmp::PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = ::core::convert::Infallible;

            #[inline]
            fn from_str(text: &::core::primitive::str) -> ::core::result::Result<Self, ::core::convert::Infallible> {
                ::core::result::Result::Ok(::core::convert::From::from(text))
            }
        }

        impl ::core::hash::Hash for $name {
            fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                ::core::hash::Hash::hash(self.as_str(), hasher)
            }
        }

        impl $crate::serde::Serialize for $name {
            fn serialize<__S: $crate::serde::Serializer>(
                &self,
                serializer: __S,
            ) -> ::core::result::Result<__S::Ok, __S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> $crate::serde::Deserialize<'de> for $name {
            fn deserialize<__D: $crate::serde::Deserializer<'de>>(
                deserializer: __D,
            ) -> ::core::result::Result<Self, __D::Error> {
                $crate::__private::deserialize(deserializer)
            }
        }

        impl $crate::__private::OpenEnum for $name {
            #[inline]
            fn values(&self) -> &'static [&'static ::core::primitive::str] {
                &[$($value),*]
            }

            #[inline]
            fn set(&mut self, text: &::core::primitive::str) {
                *self = ::core::convert::From::from(text);
            }
        }

        impl $crate::__private::Walkable for $name {
            #[inline]
            fn view(&self) -> $crate::__private::View<'_> {
                $crate::__private::View::TypedText(self)
            }

            #[inline]
            fn open(&mut self) -> $crate::__private::Slot<'_> {
                $crate::__private::Slot::OpenEnum(self)
            }
        }
    };
}
