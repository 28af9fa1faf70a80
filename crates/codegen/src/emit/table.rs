//! What the walker must know of a struct: the arguments of `__struct!`.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Emitter;
use super::field::FieldTokens;
use crate::field_type::{Scalar, Wrapper};
use crate::names::ident;
use crate::options::JSON_SCHEMA;
use crate::sites::{Leaf, Presence, Role, Site, SiteId};

/// A struct's fields, as its table lists them.
#[derive(Default)]
pub(super) struct Rows<'a> {
    names: String,
    presence: String,
    keys: Vec<&'a str>,
    is_root: bool,
    rows: TokenStream,
    /// Each field's name and module of `access`.
    fields: Vec<(Ident, Ident)>,
    /// Those that `derive` names.
    pub own_traits: Vec<&'static str>,
    pub flags: Vec<(&'static str, TokenStream)>,
}

impl<'a> Rows<'a> {
    /// A root starts with its metadata.
    pub fn of_root(header: TokenStream, access: &str) -> Self {
        let access = ident(access);
        Self {
            names: " metadata".to_owned(),
            presence: "I".to_owned(),
            keys: vec!["metadata"],
            is_root: true,
            rows: quote!(0 metadata #access [Default::default()]),
            fields: vec![(ident("metadata"), access)],
            own_traits: Vec::new(),
            flags: vec![("header", quote!(::core::option::Option::Some(#header)))],
        }
    }

    /// A field of a Patch `is_expected` if the Resource requires it.
    pub fn add(&mut self, field: &FieldTokens<'a>, is_expected: bool) {
        let (index, name, access) = (Literal::usize_unsuffixed(self.keys.len()), &field.name, ident(field.access));
        self.rows.extend(match field.wrapper {
            Wrapper::Bare => quote!(#index #name #access [Default::default()]),
            Wrapper::Option | Wrapper::OptionBox => quote!(#index #name #access [None]),
        });
        self.names.extend([" ", name.to_string().trim_start_matches("r#")]);
        self.presence.push(match field.presence {
            Presence::Required => 'R',
            Presence::Optional if is_expected => 'E',
            Presence::Optional => 'O',
            Presence::Nullable => 'N',
        });
        self.keys.push(field.key);
        self.fields.push((name.clone(), access));
    }

    pub fn into_call(self, crds: &TokenStream, name: &Ident) -> TokenStream {
        let Self { names, presence, mut keys, is_root, rows, fields, mut own_traits, flags } = self;
        if is_root {
            keys.extend(["apiVersion", "kind"]);
        }
        let names = [name.to_string().trim_start_matches("r#"), &names].concat();
        let flags = match &flags[..] {
            [] => quote!(Flags::PLAIN),
            [("lenient", _)] => quote!(Flags::LENIENT),
            _ => {
                let (entries, values): (Vec<_>, Vec<_>) =
                    flags.iter().map(|(entry, value)| (ident(entry), value)).unzip();
                quote!(Flags { #(#entries: #values,)* ..#crds::__private::Flags::PLAIN })
            }
        };
        own_traits.retain(|name| *name != JSON_SCHEMA);
        let named = (!own_traits.is_empty()).then(|| {
            let (own_traits, fields) =
                (own_traits.into_iter().map(ident), fields.iter().map(|(name, access)| quote!(#name #access)));
            quote!(#crds::__feature_ord! { named: [#(#own_traits)*] [#name #(#fields)*] })
        });
        quote!(#crds::__struct! { #name #names #presence [#(#keys),*] [#flags] #rows } #named)
    }
}

impl Emitter<'_> {
    /// The field at this index, at each path that shares the struct.
    pub(super) fn shared_field(&self, id: SiteId, role: Role, index: usize) -> impl Iterator<Item = &Site<'_>> {
        self.shapes.sharers(id, role).iter().map(move |&sharer| &self.sites[self.sites[sharer].children.start + index])
    }

    /// The entries of its `Flags` that differ from `Flags::PLAIN`.
    pub(super) fn table_flags(&self, id: SiteId, role: Role) -> Vec<(&'static str, TokenStream)> {
        let (crds, sharers, fields) = (self.crds, self.shapes.sharers(id, role), self.sites[id].children.clone());
        let mut entries = Vec::new();
        if role == Role::Patch || sharers.iter().all(|&sharer| self.sites[sharer].under_status) {
            entries.push(("lenient", quote!(true)));
        }
        let preserves = |&sharer: &SiteId| self.sites[sharer].preserves_unknown();
        if sharers.iter().any(preserves) {
            let preserved = ident(if sharers.iter().all(preserves) { "Everywhere" } else { "Somewhere" });
            entries.push(("preserves_unknown", quote!(#crds::__private::Preserved::#preserved)));
        }
        let is_emptied = |&field: &SiteId| {
            matches!(self.sites[field].leaf, Leaf::Scalar(Scalar::JsonMap))
                && self.shared_field(id, role, field - fields.start).any(|site| site.is_emptied)
        };
        let emptied: Vec<_> = fields.clone().filter(is_emptied).map(|field| self.sites[field].key).collect();
        if !emptied.is_empty() {
            entries.push(("emptied", quote!(&[#(#emptied),*])));
        }
        if let Some(spec) = fields.clone().find(|&field| role == Role::Resource && self.sites[field].is_implied) {
            let spec = ident(if self.sites[spec].schema.nullable { "MayBeNull" } else { "MayBeAbsent" });
            entries.push(("spec", quote!(#crds::__private::Spec::#spec)));
        }
        if fields.clone().any(|field| self.sites[field].is_quantity) {
            entries.push(("has_quantities", quote!(true)));
        }
        if fields
            .into_iter()
            .any(|field| matches!(self.sites[field].leaf, Leaf::Replaced(_) | Leaf::Scalar(Scalar::F64)))
        {
            entries.push(("has_inexact_equality", quote!(true)));
        }
        entries
    }
}
