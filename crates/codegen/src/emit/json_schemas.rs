//! Where each type comes from, by which its `JsonSchema` finds its descriptions.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::options::JSON_SCHEMA;
use crate::sites::{Role, SiteId};

impl Emitter<'_> {
    /// One call for all the types of a module, and one for those that `derive` names.
    pub(super) fn json_schemas(&self, module: Range<SiteId>) -> TokenStream {
        let (crds, mut all, mut named) = (self.crds, TokenStream::new(), TokenStream::new());
        for (id, role) in module.flat_map(|id| [(id, Role::Resource), (id, Role::Patch)]) {
            if !self.plan.has_name(id, role) || !self.plan.declares(id, role) {
                continue;
            }
            let root = std::iter::successors(Some(id), |&id| self.sites[id].parent).last().unwrap_or(id);
            let (name, root) = (self.type_name(id, role), self.type_name(root, Role::Resource));
            let path = [vec![""], self.sites.path(id)].concat().join("\n");
            let list =
                (self.sites[id].is_root() && role == Role::Resource).then(|| ident(&self.names[id].list)).into_iter();
            let entries = quote!(#name [#root #path] #(#list [])*);
            if self.plan.own_traits(id, role, self.options).contains(&JSON_SCHEMA) {
                named.extend(entries.clone());
            }
            all.extend(entries);
        }
        let named = (!named.is_empty()).then(|| quote!(#crds::__feature_schemars! { named: #named }));
        quote!(#crds::__feature_schemars! { #all } #named)
    }
}
