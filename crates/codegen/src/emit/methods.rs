//! The methods that only some structs have.

use crds_schema::status::CONDITIONS;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Emitter;
use crate::names::ident;
use crate::plan::Method;
use crate::sites::{Role, SiteId};

impl Emitter<'_> {
    pub(super) fn method(&self, id: SiteId, role: Role, method: Method) -> TokenStream {
        let (crds, name) = (self.crds, ident(method.name()));
        let (docs, rest) = match method {
            Method::Condition => (
                "The condition of this type, if there is one.",
                quote! {
                    (&self, r#type: &str) -> ::core::option::Option<#crds::ConditionView<'_>> {
                        #crds::__private::find_condition(#crds::__private::erase::shared(self), r#type)
                    }
                },
            ),
            Method::SetCondition => {
                let rules = self.condition_rules(id, role);
                (
                    "Adds or updates a condition, and tells whether that changed anything.",
                    quote! {
                        (&mut self, update: #crds::ConditionUpdate) -> bool {
                            #crds::__private::set_condition(#crds::__private::erase::exclusive(self), update, #rules)
                        }
                    },
                )
            }
            Method::WithCondition { .. } => {
                let (resource, rules) = (self.type_name(id, Role::Resource), self.condition_rules(id, role));
                (
                    "Reports a condition of `live`, with its generation, and with its time if the status is the same.",
                    quote! {
                        (self, live: &#resource, update: #crds::ConditionUpdate) -> Self {
                            #crds::__private::with_condition(self, live, update, #rules)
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

    /// What all the paths that share the struct allow of a condition.
    fn condition_rules(&self, id: SiteId, role: Role) -> TokenStream {
        let (crds, sites, is_in_status) = (self.crds, self.sites, self.plan.status_holds_conditions(id));
        let sharers = self.shapes.sharers(id, role);
        let holder = |&sharer: &SiteId| if is_in_status { sites.child(sharer, "status") } else { Some(sharer) };
        let max_length = |key| {
            let fields = sharers.iter().filter_map(|it| sites.child(sites.child(holder(it)?, CONDITIONS)?, key));
            let least = fields.filter_map(|field| sites[field].schema.length().max).min();
            Literal::u32_unsuffixed(least.and_then(|it| it.try_into().ok()).unwrap_or(u32::MAX))
        };
        let (max_message, max_reason) = (max_length("message"), max_length("reason"));
        let has_generation = sharers.iter().any(|&sharer| sites[sharer].root.version.has_status_subresource());
        let is_built_in = sites[id].root.version.is_built_in;
        quote!(#crds::__private::ConditionRules {
            is_in_status: #is_in_status,
            has_generation: #has_generation,
            is_built_in: #is_built_in,
            max_message: #max_message,
            max_reason: #max_reason,
        })
    }
}
