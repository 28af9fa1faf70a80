use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::docs::code;
use crate::names::{ident, variants};
use crate::sites::{Role, SiteId};

impl Emitter<'_> {
    /// An open enum.
    pub(super) fn choice(&self, id: SiteId, values: &[&str]) -> TokenStream {
        let crds = self.crds;
        let name = self.type_name(id, Role::Resource);
        let attributes = self.attributes(id, Role::Resource);
        let variants: Vec<_> = variants(values).iter().map(|variant| ident(variant)).collect();
        let variant_docs = values.iter().map(|value| code(value));
        let derives = self.derives(id, Role::Resource);
        quote! {
            #attributes
            #[derive(Clone, Debug)]
            #derives
            pub enum #name {
                #(#[doc = #variant_docs] #variants,)*
                #[doc = "A value that the schema doesn't list."]
                Other(::std::string::String),
            }

            #crds::__enum! { #name #(#variants #values,)* }
        }
    }
}
