use std::collections::BTreeMap;
use std::marker::PhantomData;

/// States the auto traits of a deeply nested struct, which it would have anyway.
///
/// Left to itself, the compiler proves them by recursion, and gives up after 10 to 30 levels of structs.
/// These impls end the recursion. The function proves the two unsafe ones again, one field at a time, and
/// the brackets name the methods of [`Layer`] that lead to the field's contents.
#[doc(hidden)]
#[macro_export]
macro_rules! __auto_traits {
    ($name:ident $($field:ident [$($layer:ident)*])*) => {
        const _: () = {
            fn _prove($name { $($field,)* unknown_fields }: &$name) {
                $($crate::__private::Layer::of($field)$(.$layer())*.is_send_and_sync();)*
                $crate::__private::Layer::of(unknown_fields).is_send_and_sync();
            }

            // SAFETY: `_prove` compiles only if it names every field and each is `Send` and `Sync`.
            unsafe impl ::core::marker::Send for $name {}
            unsafe impl ::core::marker::Sync for $name {}
            impl ::core::marker::Unpin for $name {}
            impl ::core::panic::UnwindSafe for $name {}
            impl ::core::panic::RefUnwindSafe for $name {}
        };
    };
}

/// Takes a type apart, through only those containers that are `Send` and `Sync` whenever their contents are.
/// One field may nest more of them than the compiler can see through in one proof.
pub struct Layer<T>(PhantomData<T>);

impl<T> Layer<T> {
    /// The whole type of a field.
    pub fn of(_: &T) -> Self {
        Self(PhantomData)
    }

    /// Compiles only if `T` is.
    pub fn is_send_and_sync(&self)
    where
        T: Send + Sync,
    {
    }
}

impl<T> Layer<Option<T>> {
    /// What the `Option` holds.
    pub fn option(self) -> Layer<T> {
        Layer(PhantomData)
    }
}

impl<T> Layer<Vec<T>> {
    /// The list's items.
    pub fn list(self) -> Layer<T> {
        Layer(PhantomData)
    }
}

impl<T> Layer<BTreeMap<String, T>> {
    /// The map's values.
    pub fn map(self) -> Layer<T> {
        Layer(PhantomData)
    }
}
