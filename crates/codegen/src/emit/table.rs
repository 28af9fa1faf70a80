//! What the walker must know of a struct beyond its fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::field_type::Scalar;
use crate::names::ident;
use crate::sites::{Leaf, Role, SiteId};

impl Emitter<'_> {
    /// The entries of its table that differ from `Table::PLAIN`.
    pub(super) fn table_entries(&self, id: SiteId, role: Role) -> Vec<TokenStream> {
        let (crds, sharers, fields) = (self.crds, self.shapes.sharers(id, role), self.sites[id].children.clone());
        let mut entries = Vec::new();
        if role == Role::Patch || sharers.iter().all(|&sharer| self.sites[sharer].under_status) {
            entries.push(quote!(lenient: true));
        }
        let preserves =
            |&sharer: &SiteId| matches!(self.sites[sharer].leaf, Leaf::Struct(object) if object.keeps_unknown());
        if sharers.iter().any(preserves) {
            let preserved = ident(if sharers.iter().all(preserves) { "Everywhere" } else { "Somewhere" });
            entries.push(quote!(preserves_unknown: #crds::__private::Preserved::#preserved));
        }
        let is_emptied = |&field: &SiteId| {
            let field_at = |sharer: SiteId| &self.sites[self.sites[sharer].children.start + field - fields.start];
            matches!(self.sites[field].leaf, Leaf::Scalar(Scalar::JsonMap))
                && sharers.iter().any(|&sharer| field_at(sharer).is_emptied)
        };
        let emptied: Vec<_> = fields.clone().filter(is_emptied).map(|field| self.sites[field].key).collect();
        if !emptied.is_empty() {
            entries.push(quote!(emptied: &[#(#emptied),*]));
        }
        if fields
            .into_iter()
            .any(|field| matches!(self.sites[field].leaf, Leaf::Replaced(_) | Leaf::Scalar(Scalar::F64)))
        {
            entries.push(quote!(has_inexact_equality: true));
        }
        entries
    }
}
