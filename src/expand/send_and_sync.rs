/// States that a deeply nested struct is `Send` and `Sync`, which it would be anyway.
///
/// Left to itself, the compiler proves that by recursion, and gives up at about 25 levels of structs.
/// These impls end the recursion, and the function proves the same thing one field at a time.
#[doc(hidden)]
#[macro_export]
macro_rules! __send_and_sync {
    ($name:ident $($field:ident)*) => {
        const _: () = {
            fn _prove($name { $($field,)* unknown_fields }: &$name) {
                let _: &[&(dyn ::core::marker::Send + ::core::marker::Sync)] = &[$($field,)* unknown_fields];
            }

            // SAFETY: `_prove` compiles only if it names every field and each is `Send` and `Sync`.
            unsafe impl ::core::marker::Send for $name {}
            unsafe impl ::core::marker::Sync for $name {}
        };
    };
}
