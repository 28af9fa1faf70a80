//! A derive macro that stands for a user's own.

use proc_macro::TokenStream;

/// Implements the test's trait `Name` with the name of the type.
#[proc_macro_derive(Named)]
pub fn named(item: TokenStream) -> TokenStream {
    let mut words = item.into_iter().map(|token| token.to_string());
    words.find(|word| word == "struct" || word == "enum");
    let name = words.next().expect("a type has a name");
    format!("impl crate::traits::derived::Name for {name} {{ const NAME: &str = {name:?}; }}")
        .parse()
        .expect("it is Rust")
}
