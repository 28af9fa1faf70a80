//! One field: its type, and how a setter takes it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Emitter;
use crate::field_type::{Container, Scalar, Wrapper};
use crate::names::ident;
use crate::sites::{Leaf, Presence, Role, Site, SiteId};

pub(super) struct FieldTokens<'a> {
    pub key: &'a str,
    /// In snake case, before keywords are escaped.
    pub word: &'a str,
    pub name: Ident,
    pub setter: Ident,
    pub presence: Presence,
    pub wrapper: Wrapper,
    /// The module of the run-time crate's `access` that fits how the struct holds it.
    pub access: &'static str,
    /// What its setter and a constructor say of it. It may be empty.
    pub first_sentence: String,
    /// The type without its `Option` and `Box`.
    pub bare: TokenStream,
    /// The type of a setter's argument.
    pub argument: TokenStream,
    /// The function that makes that argument the bare type, unless it is that already.
    pub conversion: Option<TokenStream>,
}

impl<'a> Emitter<'a> {
    pub(super) fn field(&self, id: SiteId, role: Role) -> FieldTokens<'a> {
        let site = &self.sites[id];
        let (leaf, containers) = self.contents(id, role);
        let bare = wrap(&leaf, &containers);
        let (argument, conversion) = self.argument(site.leaf, &leaf, &containers).unzip();
        FieldTokens {
            key: site.key,
            word: &self.names[id].field,
            name: ident(&self.names[id].field),
            setter: ident(&self.plan.setter(id)),
            presence: site.presence_in(role),
            wrapper: site.wrapper(role),
            access: access(site, role),
            first_sentence: String::new(),
            argument: argument.unwrap_or_else(|| bare.clone()),
            bare,
            conversion,
        }
    }

    /// The innermost type, and the lists and maps around it.
    fn contents(&self, id: SiteId, role: Role) -> (TokenStream, Vec<Container>) {
        let crds = self.crds;
        let mut containers = self.sites[id].containers.clone();
        let leaf = match self.sites[id].leaf {
            Leaf::Scalar(Scalar::Bool) => quote!(bool),
            Leaf::Scalar(Scalar::I32) => quote!(i32),
            Leaf::Scalar(Scalar::I64) => quote!(i64),
            Leaf::Scalar(Scalar::F64) => quote!(f64),
            Leaf::Scalar(Scalar::String) => quote!(::std::string::String),
            Leaf::Scalar(Scalar::DateTime) => quote!(#crds::DateTime),
            Leaf::Scalar(Scalar::IntOrString) => quote!(#crds::IntOrString),
            Leaf::Scalar(Scalar::Json) => quote!(#crds::serde_json::Value),
            Leaf::Scalar(Scalar::JsonMap) => {
                containers.push(Container::Map);
                quote!(#crds::serde_json::Value)
            }
            Leaf::Enum(_) | Leaf::Struct(_) | Leaf::Replaced(_) => self.path_to(id, role, id),
        };
        (leaf, containers)
    }

    /// Text and JSON take whatever converts. The rest take their own type, so that literals and
    /// `Default::default()` infer. Lists and maps take iterators of either.
    fn argument(
        &self,
        kind: Leaf<'_>,
        leaf: &TokenStream,
        containers: &[Container],
    ) -> Option<(TokenStream, TokenStream)> {
        use Scalar::{DateTime, IntOrString, Json, JsonMap, String};

        let crds = self.crds;
        let converts = matches!(kind, Leaf::Scalar(String | DateTime | IntOrString | Json | JsonMap));
        let item = |inner: &[Container]| match inner {
            [] if converts => quote!(impl ::core::convert::Into<#leaf>),
            _ => wrap(leaf, inner),
        };
        Some(match containers {
            [Container::List, inner @ ..] => {
                let item = item(inner);
                (quote!(impl ::core::iter::IntoIterator<Item = #item>), quote!(#crds::__private::list))
            }
            [Container::Map, inner @ ..] => {
                let value = item(inner);
                let entry = quote!((impl ::core::convert::Into<::std::string::String>, #value));
                (quote!(impl ::core::iter::IntoIterator<Item = #entry>), quote!(#crds::__private::map))
            }
            _ if converts => (item(&[]), quote!(::core::convert::Into::into)),
            _ => return None,
        })
    }
}

fn access(site: &Site<'_>, role: Role) -> &'static str {
    match (site.leaf, &site.containers[..], site.wrapper(role)) {
        (Leaf::Replaced(_), _, Wrapper::Bare) => "replaced",
        (Leaf::Replaced(_), _, Wrapper::Option) => "optional_replaced",
        (Leaf::Replaced(_), _, Wrapper::OptionBox) => "boxed_replaced",
        (_, _, Wrapper::OptionBox) => "boxed",
        (Leaf::Struct(_), [Container::List], Wrapper::Bare) => "structs",
        (Leaf::Struct(_), [Container::List], Wrapper::Option) => "optional_structs",
        _ => "plain",
    }
}

fn wrap(leaf: &TokenStream, containers: &[Container]) -> TokenStream {
    containers.iter().rfold(leaf.clone(), |inner, container| match container {
        Container::List => quote!(::std::vec::Vec<#inner>),
        Container::Map => quote!(::std::collections::BTreeMap<::std::string::String, #inner>),
        Container::Nullable => quote!(::core::option::Option<#inner>),
    })
}

impl FieldTokens<'_> {
    pub fn ty(&self) -> TokenStream {
        let bare = &self.bare;
        match self.wrapper {
            Wrapper::Bare => bare.clone(),
            Wrapper::OptionBox => quote!(::core::option::Option<::std::boxed::Box<#bare>>),
            Wrapper::Option => quote!(::core::option::Option<#bare>),
        }
    }

    /// The field's value, from an argument of this name.
    pub fn value_of(&self, argument: &Ident) -> TokenStream {
        let bare = match &self.conversion {
            Some(convert) => quote!(#convert(#argument)),
            None => quote!(#argument),
        };
        match self.wrapper {
            Wrapper::Bare => bare,
            Wrapper::OptionBox => quote!(::core::option::Option::Some(::std::boxed::Box::new(#bare))),
            Wrapper::Option => quote!(::core::option::Option::Some(#bare)),
        }
    }
}
