//! [`Object`] to the statements that build it. `src/literal/` of `crds` has the methods that they call.
//!
//! The compiler blames an expression from its first token to its last. So those two get the spans of the user's value,
//! and an error never points into the expansion. No name gets the span of a user's name, which an editor would then
//! take for both.

use crds_codegen::text_number;
use proc_macro2::extra::DelimSpan;
use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use super::syntax::{Element, Member, Object, Tokens, Value};

pub fn object(Object { crate_path, ty, value }: Object, errors: Vec<syn::Error>) -> TokenStream {
    let errors = errors.into_iter().map(syn::Error::into_compile_error);
    let (locals, object) = (Locals::new(), local("object"));
    let body = match value {
        Value::Struct(braces, members) => locals.structure(quote!(&mut #object), braces, members),
        map => locals.assign(&quote!(#object), map),
    };
    quote!({
        use #crate_path::literal::steps::*;
        let mut #object = <#ty as __Default>::default();
        #body
        #(#errors)*
        #object
    })
}

fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

#[derive(Clone, Copy)]
enum Sort {
    List,
    Map,
}

/// The variables of the expansion. Those of an inner literal shadow those of an outer one.
struct Locals {
    fields: Ident,
    base: Ident,
    items: Ident,
    key: Ident,
    value: Ident,
}

impl Locals {
    fn new() -> Self {
        let [fields, base, items, key, value] = ["fields", "base", "items", "key", "value"].map(local);
        Self { fields, base, items, key, value }
    }

    /// The statement that gives `place` this value. What holds the place sees to one that is null or missing.
    fn assign(&self, place: &TokenStream, value: Value) -> TokenStream {
        match value {
            Value::Struct(braces, members) => self.structure(quote!([&mut #place].__open()), braces, members),
            Value::Map(braces, elements) => self.collection(Sort::Map, place, braces, elements),
            Value::List(brackets, elements) => self.collection(Sort::List, place, brackets, elements),
            Value::Text(text) => {
                let key = key_value(&text.value(), text.span());
                let call = quote_spanned!(text.span()=> (&#place).__text(#key, #text));
                quote!(#place = { #call };)
            }
            Value::Integer(integer) => {
                let [first, last] = integer.ends();
                let (field, argument) = (parentheses(first, quote!(&#place)), parentheses(last, integer.into_stream()));
                quote!(#place = { #field.__integer #argument };)
            }
            Value::Expression(expression) => self.evaluate(place, expression),
            Value::Null(_) | Value::Missing => TokenStream::new(),
        }
    }

    /// A `match` keeps the temporaries of the expression alive while it is converted.
    fn evaluate(&self, place: &TokenStream, expression: Tokens) -> TokenStream {
        let (value, converted) = (&self.value, converted(place, &self.value, expression.ends()));
        let expression = expression.into_stream();
        quote!(#place = match (#expression) { #value => #converted };)
    }

    /// `opened` gives the struct to fill.
    fn structure(&self, opened: TokenStream, braces: DelimSpan, members: Vec<Member>) -> TokenStream {
        let Self { fields, base, .. } = self;
        let [mut statements, mut unfinished, mut nulls] = [const { Vec::new() }; 3];
        let (mut names, mut has_base) = (Vec::new(), false);
        for member in members {
            match member {
                Member::Field(name, value) => {
                    match value {
                        Value::Null(span) => nulls.push(self.null_field(&name, span)),
                        Value::Missing => unfinished.push(quote!((#fields).#name;)),
                        value => statements.push(self.assign(&quote!(#fields.#name), value)),
                    }
                    names.push(name);
                }
                Member::Base(expression) => {
                    statements.push(quote!(let mut #base = __no_base(#fields);));
                    statements.push(self.evaluate(&quote!(#base), expression));
                    has_base = true;
                }
            }
        }
        let (given, merge) =
            if has_base { (quote!(__Base), Some(self.merge(&names))) } else { (key_tree(&names), None) };
        let check = quote_spanned!(braces.open()=> (#fields).__check(__Keys::<#given>));
        // rust-analyzer completes a new key only if `fields` stands at the same place without it, as it does in `check`.
        // The nulls come last, because they are kept in `unknown_fields`, which a field or a base may replace.
        quote!(match #opened { #fields => { #(#statements)* #(#unfinished)* #check; #merge #(#nulls)* } })
    }

    /// A base is usually written last, and so runs after the fields that override it.
    fn merge(&self, names: &[Ident]) -> TokenStream {
        let Self { fields, base, .. } = self;
        let texts = names.iter().map(|name| name.unraw().to_string());
        quote! {
            if let __Some(#base) = &mut #base {
                #(__swap(&mut #fields.#names, &mut #base.#names);)*
                #base.__forget(&[#(#texts),*]);
                __swap(#fields, #base);
            }
        }
    }

    fn null_field(&self, name: &Ident, span: Span) -> TokenStream {
        let (fields, key) = (&self.fields, key_value(&name.unraw().to_string(), Span::call_site()));
        let call = quote_spanned!(span=> (&mut *#fields, #key).__null());
        quote!(#fields.#name = #call;)
    }

    fn collection(&self, sort: Sort, place: &TokenStream, span: DelimSpan, elements: Vec<Element>) -> TokenStream {
        let items = &self.items;
        let room = elements.iter().filter(|element| !matches!(element, Element::Spread(..))).count();
        let (room, next) = (Literal::usize_unsuffixed(room), quote!(#items.next));
        let set_next = |item| match item {
            Value::Null(span) => {
                let items = borrowed(span, &quote!(#items));
                quote!(__AddNull::null(#items);)
            }
            Value::Struct(braces, members) => self.structure(quote!(#items.__open_item()), braces, members),
            item => self.assign(&next, item),
        };
        let statements = elements.into_iter().map(|element| match element {
            Element::Item(item) => [set_next(item), quote!(#items.push();)],
            Element::Entry(key, item) => [set_next(item), quote!(#items.add(#key);)],
            Element::ComputedEntry(key, item) => {
                let (key, item) = (self.evaluate(&quote!(#items.key), key), set_next(item));
                [key, quote!(#item #items.insert();)]
            }
            Element::Spread(dots, source) => self.spread(sort, dots, source),
        });
        let statements = TokenStream::from_iter(statements.flatten());
        let (place, sort) =
            (borrowed(span.open(), place), if let Sort::List = sort { quote!(__List) } else { quote!(__Map) });
        quote!({ let mut #items = #sort::open(#place, #room).__items(); #statements })
    }

    /// The head of a loop, and its body.
    fn spread(&self, sort: Sort, dots: Span, source: Tokens) -> [TokenStream; 2] {
        let Self { items, key, value, .. } = self;
        let ends @ [_, last] = source.ends();
        let item = converted(&quote!(#items.next), value, ends);
        let (pattern, body) = match sort {
            Sort::List => (quote!(#value), quote!({ #items.next = #item; #items.push(); })),
            Sort::Map => {
                let new_key = converted(&quote!(#items.key), key, ends);
                (quote!((#key, #value)), quote!({ #items.key = #new_key; #items.next = #item; #items.insert(); }))
            }
        };
        let (spread, source, call) = (Ident::new("__Spread", dots), source.into_stream(), parentheses(last, quote!()));
        [quote!(#[allow(for_loops_over_fallibles)] for #pattern in #spread(#source).__each #call), body]
    }
}

/// The variable `value` as the type of `place`.
fn converted(place: &TokenStream, value: &Ident, [first, last]: [Span; 2]) -> TokenStream {
    let (field, argument) = (parentheses(first, quote!(&#place)), parentheses(last, quote!(#value)));
    quote!(#field.__from(&#value).__convert #argument)
}

fn borrowed(span: Span, place: &TokenStream) -> TokenStream {
    quote_spanned!(span=> &mut (#place))
}

fn parentheses(span: Span, tokens: TokenStream) -> Group {
    let mut group = Group::new(Delimiter::Parenthesis, tokens);
    group.set_span(span);
    group
}

fn key_value(text: &str, span: Span) -> TokenStream {
    let number = Literal::u32_unsuffixed(text_number(text));
    quote_spanned!(span=> __Key::<#number>)
}

/// It is balanced, so that the search for a key stays within the compiler's recursion limit.
fn key_tree(names: &[Ident]) -> TokenStream {
    match names {
        [] => quote!(()),
        [name] => {
            let number = Literal::u32_unsuffixed(text_number(&name.unraw().to_string()));
            quote!(__Key<#number>)
        }
        _ => {
            let (left, right) = names.split_at(names.len() / 2);
            let (left, right) = (key_tree(left), key_tree(right));
            quote!((#left, #right))
        }
    }
}
