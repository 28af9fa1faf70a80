//! A struct, with its constructor and setters.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Emitter;
use super::field::Field;
use crate::names::ident;
use crate::shapes::Shape;
use crate::sites::{Container, Leaf, Presence, Role, SiteId};

const CLIPPY_MAX_ARGUMENTS: usize = 7;

/// The pieces of a struct, which a root adds its own to.
#[derive(Default)]
pub(super) struct Parts {
    pub attributes: TokenStream,
    pub declarations: Vec<TokenStream>,
    /// Entries of its table.
    pub entries: Vec<TokenStream>,
    pub rows: Vec<TokenStream>,
    pub methods: Vec<TokenStream>,
}

impl<'a> Emitter<'a> {
    pub(super) fn structure(&self, id: SiteId, role: Role) -> TokenStream {
        let fields = self.fields(id, role);
        let docs = self.type_docs(id, role);
        let mut parts = Parts { attributes: quote!(#[doc = #docs]), ..Parts::default() };
        parts.methods.extend(constructor(&fields));
        self.add_fields(id, role, &fields, &mut parts);
        let (crds, name) = (self.crds, self.type_name(id, role));
        let (declaration, impls) = self.assemble(&name, parts);
        let shortcut = self.shapes.of(id, role).is_some_and(Shape::is_deep).then(|| {
            let fields = fields.iter().map(|field| &field.name);
            quote!(#crds::__send_and_sync! { #name #(#fields)* })
        });
        quote!(#declaration #impls #shortcut)
    }

    pub(super) fn fields(&self, id: SiteId, role: Role) -> Vec<Field<'a>> {
        self.sites[id].children.clone().map(|child| self.field(child, role)).collect()
    }

    pub(super) fn add_fields(&self, id: SiteId, role: Role, fields: &[Field<'_>], parts: &mut Parts) {
        for (index, field) in fields.iter().enumerate() {
            let (docs, name, ty) = (self.field_docs(id, role, index), &field.name, field.ty());
            let is_prefixed = field.word.starts_with(|c: char| c.is_ascii_digit());
            let allow = is_prefixed.then(|| quote!(#[allow(clippy::pub_underscore_fields)]));
            parts.declarations.push(quote!(#[doc = #docs] #allow pub #name: #ty));
            parts.rows.push(field.row());
            parts.methods.push(setter(field, self.sites[id].is_root()));
            if field.presence == Presence::Nullable {
                parts.methods.push(null_setter(field, fields));
            }
        }
        parts.methods.extend(self.condition_method(id));

        let sharers = self.shapes.sharers(id, role);
        if role == Role::Patch || sharers.iter().all(|&sharer| self.sites[sharer].under_status) {
            parts.entries.push(quote!(lenient: true));
        }
        let preserves =
            |&sharer: &SiteId| matches!(self.sites[sharer].leaf, Leaf::Struct(object) if object.keeps_unknown());
        if sharers.iter().any(preserves) {
            parts.entries.push(quote!(preserves_unknown: true));
        }
    }

    /// The declaration, and the impls.
    pub(super) fn assemble(&self, name: &proc_macro2::Ident, parts: Parts) -> (TokenStream, TokenStream) {
        let crds = self.crds;
        let Parts { attributes, declarations, entries, rows, methods } = parts;
        let indexes = (0..rows.len()).map(Literal::usize_unsuffixed);
        let declaration = quote! {
            #attributes
            #[derive(Clone, Default, PartialEq)]
            pub struct #name {
                #(#declarations,)*
                #[doc = "Fields that the schema doesn't know, and explicit nulls."]
                pub unknown_fields: #crds::UnknownFields,
            }
        };
        let impls = quote! {
            impl #name { #(#methods)* }
            #crds::__object! { #name [#(#entries),*] #(#indexes #rows,)* }
        };
        (declaration, impls)
    }

    fn condition_method(&self, id: SiteId) -> Option<TokenStream> {
        let crds = self.crds;
        let status =
            self.sites.child(id, "status").filter(|&status| self.sites[id].is_root() && self.is_struct(status));
        status.into_iter().chain([id]).any(|holder| self.has_conditions(holder)).then(|| {
            quote! {
                #[doc = "The condition of this type, if there is one."]
                #[inline]
                pub fn condition(&self, r#type: &str) -> ::core::option::Option<#crds::ConditionView<'_>> {
                    #crds::__private::find_condition(self, r#type)
                }
            }
        })
    }

    fn is_struct(&self, id: SiteId) -> bool {
        matches!(self.sites[id].leaf, Leaf::Struct(_)) && self.sites[id].containers.is_empty()
    }

    fn has_conditions(&self, holder: SiteId) -> bool {
        self.sites.child(holder, "conditions").is_some_and(|list| {
            matches!(self.sites[list].containers[..], [Container::List] | [Container::List, Container::Nullable])
                && matches!(self.sites[list].leaf, Leaf::Struct(_))
                && ["type", "status"].iter().all(|key| self.sites.child(list, key).is_some())
        })
    }
}

fn constructor(fields: &[Field<'_>]) -> Option<TokenStream> {
    let mut required: Vec<_> = fields.iter().filter(|field| field.presence == Presence::Required).collect();
    if required.is_empty() {
        return None;
    }
    required.sort_by_key(|field| field.word);
    let names: Vec<_> = required.iter().map(|field| &field.name).collect();
    let arguments = required.iter().map(|field| &field.argument);
    let values = required.iter().map(|field| field.value_of(&field.name));
    let allow = (required.len() > CLIPPY_MAX_ARGUMENTS).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    Some(quote! {
        #[doc = "Takes the required fields."]
        #allow
        #[inline]
        pub fn new(#(#names: #arguments),*) -> Self {
            Self { #(#names: #values,)* ..::core::default::Default::default() }
        }
    })
}

/// The prelude's `with_*` methods, which a root's own setter of the same name would silently hide.
const METADATA_SETTERS: [&str; 8] =
    ["label", "labels", "annotation", "annotations", "owner", "finalizer", "uid", "resource_version"];

pub(super) fn setter(field: &Field<'_>, is_root: bool) -> TokenStream {
    let Field { key, word, name, argument, .. } = field;
    let suffix = if is_root && METADATA_SETTERS.contains(word) { "_" } else { "" };
    let (docs, method) = (format!("Sets `{word}`."), ident(&format!("with_{word}{suffix}")));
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

fn null_setter(field: &Field<'_>, siblings: &[Field<'_>]) -> TokenStream {
    let Field { key, word, name, .. } = field;
    let mut null_word = format!("{word}_null");
    if siblings.iter().any(|sibling| sibling.word == null_word) {
        null_word.push('_');
    }
    let (docs, method) = (format!("Sets `{word}` to an explicit `null`."), ident(&format!("with_{null_word}")));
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
