//! `object!`, from tokens to tokens. It knows no type and reads no CRD.

mod braces;
mod expand;
mod parse;
mod split;
mod syntax;

use proc_macro2::TokenStream;

/// Takes the path of the `crds` crate in brackets, then `Type { ... }`.
///
/// What can be made out of a faulty literal is expanded all the same, so that an editor can complete a half-typed key.
pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Vec::new();
    match parse::object(input, &mut errors) {
        Ok(object) => expand::object(object, errors),
        Err(error) => error.into_compile_error(),
    }
}

#[cfg(test)]
mod tests {
    use crds_codegen::MAX_LITERAL_DEPTH;

    fn expansion(literal: &str) -> String {
        super::expand(format!("[crds] {literal}").parse().unwrap()).to_string()
    }

    #[test]
    fn a_literal_past_the_limit_is_refused_however_deep_it_is() {
        let nested = |depth| expansion(&format!("T {{ a: {}1{} }}", "[".repeat(depth - 1), "]".repeat(depth - 1)));
        assert!(!nested(MAX_LITERAL_DEPTH).contains("compile_error"));
        for depth in [MAX_LITERAL_DEPTH + 1, 1000] {
            assert_eq!(nested(depth).matches("this nests deeper than the limit of 128 levels").count(), 1);
        }
    }

    #[test]
    fn a_comma_in_the_type_of_a_cast_ends_no_value_but_one_after_a_comparison_does() {
        for value in
            ["x as B<C, D>", "x as &'a mut b::B<C, D>", "x as *const B<C, D>", "x as u8 * y < z", "x as u8 > y"]
        {
            let expanded = expansion(&format!("T {{ first: {value}, second: 1 }}"));
            assert!(expanded.contains("fields . second") && !expanded.contains("compile_error"), "{expanded}");
        }
    }

    /// rust-analyzer expands the call with its marker at the cursor, and looks up the struct in the expansion without.
    #[test]
    fn a_key_that_is_being_typed_follows_the_struct_where_both_expansions_have_it() {
        for fields in ["|", "po|", "a: 1, |", "| a: 1", "po| a: {}", "a: [], po|: 1", "isC|", "| ..base", "po| ..base"]
        {
            let [real, marked] = ["", "raCompletionMarker"].map(|marker| {
                expansion(&format!("T {{ spec: [{{ {} }}] }}", fields.replace('|', marker)))
                    .replace("(fields)", "fields")
            });
            let before_key = &marked[..marked.find("raCompletionMarker").unwrap()];
            let up_to_struct = &before_key[..before_key.rfind("fields").unwrap() + "fields".len()];
            assert!(real.starts_with(up_to_struct), "{fields}\n{real}\n{marked}");
        }
    }
}
