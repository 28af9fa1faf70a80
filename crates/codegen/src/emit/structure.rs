//! A struct, with its constructor and setters.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use super::doc_comments::FieldDocs;
use super::field::FieldTokens;
use super::table::Rows;
use crate::field_type::{Container, Wrapper};
use crate::names::ident;
use crate::shapes::Shape;
use crate::sites::{Presence, Role, SiteId};

const CLIPPY_MAX_ARGUMENTS: usize = 7;

/// The pieces of a struct, which a root adds its own to.
#[derive(Default)]
pub(super) struct Parts<'a> {
    pub attributes: TokenStream,
    pub declarations: Vec<TokenStream>,
    pub rows: Rows<'a>,
    pub methods: Vec<TokenStream>,
}

impl<'a> Emitter<'a> {
    pub(super) fn structure(&self, id: SiteId, role: Role) -> TokenStream {
        let mut fields = self.fields(id, role);
        let mut parts = Parts { attributes: self.attributes(id, role), ..Parts::default() };
        self.add_fields(id, role, &mut fields, &mut parts);
        if let Some(required) = self.plan.constructor(id, role) {
            let first = self.sites[id].children.start;
            parts.methods.insert(0, constructor(required.iter().map(|field| &fields[field - first]).collect()));
        }
        let (declaration, impls) = self.assemble(&self.type_name(id, role), parts);
        let auto_traits = self.auto_traits(id, role, &fields);
        let conversions = self.core_conversions(id, role);
        quote!(#declaration #impls #auto_traits #conversions)
    }

    /// States the auto traits of a struct that is too deep for the compiler to prove them.
    pub(super) fn auto_traits(&self, id: SiteId, role: Role, fields: &[FieldTokens<'_>]) -> Option<TokenStream> {
        if !self.shapes.of(id, role).is_some_and(Shape::is_deep) {
            return None;
        }
        let (crds, name) = (self.crds, self.type_name(id, role));
        let metadata = self.sites[id].is_root().then(|| quote!(metadata []));
        let layers = self.sites[id].children.clone().zip(fields).map(|(child, field)| {
            let wrapper = (field.wrapper != Wrapper::Bare).then_some("option");
            let containers = self.sites[child].containers.iter().map(|container| match container {
                Container::List => "list",
                Container::Map => "map",
                Container::Nullable => "option",
            });
            let (name, layers) = (&field.name, wrapper.into_iter().chain(containers).map(ident));
            quote!(#name [#(#layers)*])
        });
        Some(quote!(#crds::__auto_traits! { #name #metadata #(#layers)* }))
    }

    pub(super) fn fields(&self, id: SiteId, role: Role) -> Vec<FieldTokens<'a>> {
        self.sites[id].children.clone().map(|child| self.field(child, role)).collect()
    }

    pub(super) fn add_fields(&self, id: SiteId, role: Role, fields: &mut [FieldTokens<'a>], parts: &mut Parts<'a>) {
        for (index, field) in fields.iter_mut().enumerate() {
            let FieldDocs { whole: docs, first_sentence } = self.field_docs(id, role, index);
            field.first_sentence = first_sentence;
            let (name, ty) = (&field.name, field.ty());
            let is_prefixed = field.word.starts_with(|c: char| c.is_ascii_digit());
            let allow = is_prefixed.then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
            parts.declarations.push(quote!(#[doc = #docs] #allow pub #name: #ty));
            let mut sharers = self.shared_field(id, role, index);
            parts.rows.add(field, sharers.any(|site| site.presence_in(Role::Resource) == Presence::Required));
            parts.methods.push(setter(field));
            if let Some(method) = self.plan.null_setter(self.sites[id].children.start + index, role) {
                parts.methods.push(null_setter(field, &method));
            }
        }
        parts.methods.extend(self.plan.methods(id, role).into_iter().map(|method| self.method(id, role, method)));
        parts.attributes.extend(self.derives(id, role));
        parts.rows.own_traits = self.plan.own_traits(id, role, self.options);
        parts.rows.flags.extend(self.table_flags(id, role));
    }

    /// The declaration, and the impls.
    pub(super) fn assemble(&self, name: &proc_macro2::Ident, parts: Parts<'_>) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let Parts { attributes, declarations, rows, methods } = parts;
        let walked = rows.into_call(crds, name);
        let declaration = quote! {
            #attributes
            pub struct #name {
                #(#declarations,)*
                #[doc = "Fields that the schema doesn't know, and explicit nulls."]
                pub unknown_fields: #crds::UnknownFields,
            }
        };
        let impls = quote! {
            impl #name { #(#methods)* }
            #walked
        };
        (declaration, impls)
    }
}

fn constructor(required: Vec<&FieldTokens<'_>>) -> TokenStream {
    let names: Vec<_> = required.iter().map(|field| &field.name).collect();
    let arguments = required.iter().map(|field| &field.argument);
    let values = required.iter().map(|field| field.value_of(&field.name));
    let allow = (required.len() > CLIPPY_MAX_ARGUMENTS).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    let mut docs = "Takes the required fields.\n".to_owned();
    for field in required.iter().filter(|field| !field.first_sentence.is_empty()) {
        docs.extend(["\n- `", field.word, "`: ", &field.first_sentence]);
    }
    quote! {
        #[doc = #docs]
        #allow
        #[inline]
        pub fn new(#(#names: #arguments),*) -> Self {
            Self { #(#names: #values,)* ..::core::default::Default::default() }
        }
    }
}

pub(super) fn setter(field: &FieldTokens<'_>) -> TokenStream {
    let FieldTokens { key, word, name, setter: method, argument, first_sentence, .. } = field;
    let docs = ["Sets `", word, if first_sentence.is_empty() { "`." } else { "`: " }, first_sentence].concat();
    let parameter = ident("value");
    let value = field.value_of(&parameter);
    let forget = (field.presence != Presence::Optional).then(|| quote!(self.unknown_fields.forget(#key);));
    // A generic method is already compiled only where it is called.
    let inline = field.conversion.is_none().then(|| quote!(#[inline]));
    quote! {
        #[doc = #docs]
        #inline
        pub fn #method(mut self, #parameter: #argument) -> Self {
            self.#name = #value;
            #forget
            self
        }
    }
}

fn null_setter(field: &FieldTokens<'_>, method: &str) -> TokenStream {
    let FieldTokens { key, word, name, .. } = field;
    let (docs, method) = (format!("Sets `{word}` to an explicit `null`."), ident(method));
    quote! {
        #[doc = #docs]
        #[inline]
        pub fn #method(mut self) -> Self {
            self.#name = ::core::option::Option::None;
            self.unknown_fields.set_null(#key);
            self
        }
    }
}
