//! `From` and `TryFrom` between a struct, its Patch and the Kubernetes type that it is a copy of.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::sites::{Role, SiteId};

impl Emitter<'_> {
    /// Those of the struct that this site declares with k8s-openapi's types. A Patch may lack what they need.
    pub(super) fn core_conversions(&self, id: SiteId, role: Role) -> TokenStream {
        let (crds, mut impls) = (self.crds, TokenStream::new());
        for core in self.plan.core_types(id, role) {
            let (name, group, core) = (self.type_name(id, role), ident(core.group), ident(core.name));
            impls.extend(quote!(#crds::__from_core! { #name #group #core }));
            if role == Role::Resource {
                impls.extend(quote!(#crds::__into_core! { #name #group #core }));
            }
        }
        impls
    }

    /// From the site's type into its Patch, at the first site that has this pair.
    pub(super) fn patch_conversion(&self, id: SiteId) -> Option<TokenStream> {
        let [resource, patch] = [Role::Resource, Role::Patch].map(|role| self.shapes.id_of(id, role));
        let is_ready_made = |role| self.shapes.of(id, role).is_some_and(|shape| shape.ready_made.is_some());
        let is_wanted = self.shapes.has_own_patch(id) && !(is_ready_made(Role::Resource) && is_ready_made(Role::Patch));
        (is_wanted && self.converted.borrow_mut().insert([resource?, patch?])).then(|| {
            let (crds, resource, patch) =
                (self.crds, self.type_name(id, Role::Resource), self.type_name(id, Role::Patch));
            quote!(#crds::__into_patch! { #resource #patch })
        })
    }
}
