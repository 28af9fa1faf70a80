//! The methods that only some structs have.

use proc_macro2::TokenStream;
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::plan::Method;
use crate::sites::{Role, SiteId};

impl Emitter<'_> {
    pub(super) fn method(&self, id: SiteId, method: Method) -> TokenStream {
        let (crds, name, is_in_status) = (self.crds, ident(method.name()), self.plan.status_holds_conditions(id));
        let (docs, rest) = match method {
            Method::Condition => (
                "The condition of this type, if there is one.",
                quote! {
                    (&self, r#type: &str) -> ::core::option::Option<#crds::ConditionView<'_>> {
                        #crds::__private::find_condition(#crds::__private::erase::shared(self), r#type)
                    }
                },
            ),
            Method::SetCondition => (
                "Adds or updates a condition, and tells whether that changed anything.",
                quote! {
                    (&mut self, update: #crds::ConditionUpdate) -> bool {
                        #crds::__private::set_condition(#crds::__private::erase::exclusive(self), update, #is_in_status)
                    }
                },
            ),
            Method::WithCondition { .. } => {
                let resource = self.type_name(id, Role::Resource);
                (
                    "Reports a condition of `live`, with its generation, and with its time if the status is the same.",
                    quote! {
                        (self, live: &#resource, update: #crds::ConditionUpdate) -> Self {
                            #crds::__private::with_condition(self, live, update, #is_in_status)
                        }
                    },
                )
            }
            Method::SpecOrDefault(spec) => {
                let spec = self.field(spec, Role::Resource).bare;
                (
                    "The spec, or an empty one if the object has none.",
                    quote! {
                        (&self) -> &#spec {
                            static EMPTY: ::std::sync::OnceLock<#spec> = ::std::sync::OnceLock::new();
                            #crds::__private::or_default(&self.spec, &EMPTY)
                        }
                    },
                )
            }
        };
        quote!(#[doc = #docs] #[inline] pub fn #name #rest)
    }
}
