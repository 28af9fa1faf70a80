//! What `object!` must know to refuse a literal: the arguments of `__literal_checks!`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::Emitter;
use crate::names::{ident, text_number};
use crate::sites::{Leaf, Presence, Role, SiteId};

/// An error shows no more of an enum's values than this.
const SHOWN_VALUES: usize = 40;

impl Emitter<'_> {
    /// One call for all the types of a module, so that structs share the trait for each required name.
    pub(super) fn literal_checks(&self, module: Range<SiteId>) -> TokenStream {
        let (mut structs, mut enums, mut required_names) = (TokenStream::new(), TokenStream::new(), BTreeMap::new());
        for id in module {
            let roles = [Role::Resource, Role::Patch].into_iter();
            for role in roles.filter(|&role| self.plan.has_name(id, role) && self.plan.declares(id, role)) {
                match self.sites[id].leaf {
                    Leaf::Enum(values) => enums.extend(listed_values(&self.type_name(id, role), values)),
                    _ => structs.extend(self.field_checks(id, role, &mut required_names)),
                }
            }
        }
        let names = required_names.into_iter().map(|(name, check)| {
            let (name, number) = (ident(name), number_of_field(name));
            let message = format!("missing field `{name}` in `{{Struct}}`");
            quote!(#check #number #message)
        });
        let (crds, has_prelude) = (self.crds, self.options.has_prelude);
        quote!(#crds::__literal_checks! { #has_prelude [#(#names)*] [#structs] [#enums] })
    }

    fn field_checks<'s>(&'s self, id: SiteId, role: Role, names: &mut BTreeMap<&'s str, Ident>) -> Option<TokenStream> {
        let (mut required, mut nullable) = (Vec::new(), Vec::new());
        for child in self.sites[id].children.clone() {
            let (name, key) = (self.names[child].field.as_str(), self.sites[child].key);
            match self.sites[child].presence_in(role) {
                Presence::Required if self.sites[child].is_implied => {}
                Presence::Required => {
                    let check = names.entry(name).or_insert_with(|| ident(&format!("has_{name}")));
                    let path = ident(&format!("__P{}", required.len()));
                    required.push(quote!(#check #path));
                }
                Presence::Nullable => {
                    let number = number_of_field(name);
                    nullable.push(quote!(#number #key));
                }
                Presence::Optional => {}
            }
        }
        let name = self.type_name(id, role);
        (required.len() + nullable.len() > 0).then(|| quote!(#name [#(#required)*] [#(#nullable)*]))
    }
}

fn number_of_field(name: &str) -> Literal {
    Literal::u32_unsuffixed(text_number(ident(name).to_string().trim_start_matches("r#")))
}

fn listed_values(name: &Ident, values: &[&str]) -> TokenStream {
    let numbers = BTreeSet::from_iter(values.iter().map(|value| text_number(value)));
    let numbers = numbers.into_iter().map(Literal::u32_unsuffixed);
    let mut shown = Vec::from_iter(values.iter().take(SHOWN_VALUES).map(|value| format!("{value:?}"))).join(", ");
    if values.len() > SHOWN_VALUES {
        shown += &format!(" and {} more", values.len() - SHOWN_VALUES);
    }
    // The compiler reads a label as a format string.
    let label = format!("it lists {}", shown.replace('{', "{{").replace('}', "}}"));
    let message = format!("`{name}` does not list this value");
    quote!(#name #message #label [#(#numbers)*])
}
