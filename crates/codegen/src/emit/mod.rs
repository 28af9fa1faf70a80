//! Writes the tokens. Every check has been made by now, so nothing here fails.

mod choice;
mod conversions;
mod doc_comments;
mod field;
mod json_schemas;
mod literal_checks;
mod methods;
mod root;
mod structure;
mod table;

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use self::doc_comments::Description;
use crate::Options;
use crate::field_type::ShapeId;
use crate::names::{Names, ident, module_name};
use crate::plan::Plan;
use crate::shapes::Shapes;
use crate::sites::{Leaf, Role, SiteId, Sites};

pub(crate) struct Emitter<'a> {
    plan: &'a Plan<'a>,
    sites: &'a Sites<'a>,
    names: &'a Names,
    shapes: &'a Shapes,
    options: &'a Options,
    crds: &'a TokenStream,
    /// The root of each definition's first version, by the definition's index.
    first_roots: HashMap<usize, SiteId>,
    /// Descriptions as Markdown, since a Patch repeats those of its Resource.
    descriptions: RefCell<HashMap<&'a str, Rc<Description>>>,
    /// The pairs of a type and its Patch that have their `From`.
    converted: RefCell<HashSet<[ShapeId; 2]>>,
}

impl<'a> Emitter<'a> {
    pub fn new(plan: &'a Plan<'a>, options: &'a Options) -> Self {
        let Plan { sites, names, shapes, .. } = plan;
        let roots = sites.modules.iter().flat_map(|module| module.clone().take_while(|&id| sites[id].is_root()));
        let mut first_roots = HashMap::new();
        for id in roots {
            first_roots.entry(sites[id].root.crd_index).or_insert(id);
        }
        let crds = &options.crate_path;
        Self {
            plan,
            sites,
            names,
            shapes,
            options,
            crds,
            first_roots,
            descriptions: RefCell::default(),
            converted: RefCell::default(),
        }
    }

    pub fn all(&self) -> TokenStream {
        let modules = self.sites.modules.iter().map(|module| (module.start, self.items(module.clone())));
        if self.options.versions.has_modules() {
            self.in_version_modules(modules.collect())
        } else {
            modules.map(|(_, items)| items).collect()
        }
    }

    /// Versions name each other's types through `super`, which in a function body works only inside
    /// a module around them all.
    fn in_version_modules(&self, modules: Vec<(SiteId, TokenStream)>) -> TokenStream {
        if modules.is_empty() {
            return TokenStream::new();
        }
        let outer = ident(&self.outer_module());
        let names: Vec<_> = modules.iter().map(|&(id, _)| self.module_of(id)).collect();
        let docs = modules.iter().map(|&(id, _)| format!("Version `{}`.", self.sites[id].root.version.name));
        let items = modules.iter().map(|(_, items)| items);
        // The path of a replacement or derive is written for the call site, so it is resolved there.
        let replacements = self.options.replacements.iter().map(|(name, ty)| {
            let alias = replacement_alias(name);
            quote!(type #alias = #ty;)
        });
        let derives = self.options.derives.iter().enumerate().filter(|(_, it)| it.own_trait().is_none()).map(
            |(index, derive)| {
                let (path, alias) = (&derive.path, self.derive_alias(index));
                quote!(#[allow(unused_imports)] use #path as #alias;)
            },
        );
        quote! {
            #(#replacements)*
            #(#derives)*
            mod #outer {
                #(#[doc = #docs] pub mod #names { #items })*
            }
            pub use #outer::{#(#names),*};
        }
    }

    fn outer_module(&self) -> String {
        format!("__crds_{}", self.names[0].ty.to_lowercase())
    }

    fn derive_alias(&self, index: usize) -> Ident {
        ident(&format!("{}_derive_{index}", self.outer_module()))
    }

    /// The attribute with the user's derives for the type that a site declares, if there are any.
    fn derives(&self, id: SiteId, role: Role) -> Option<TokenStream> {
        let derive = |index: usize| {
            let (path, alias) = (&self.options.derives[index].path, self.derive_alias(index));
            if self.options.versions.has_modules() { quote!(super::super::#alias) } else { quote!(#path) }
        };
        let is_macro = |&index: &usize| self.options.derives[index].own_trait().is_none();
        let derives: Vec<_> =
            self.plan.derives(id, role, self.options).into_iter().filter(is_macro).map(derive).collect();
        (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]))
    }

    fn items(&self, module: Range<SiteId>) -> TokenStream {
        let mut items = Vec::new();
        for id in module.clone().filter(|&id| self.plan.has_name(id, Role::Resource)) {
            if self.sites[id].is_root() {
                items.push(self.root(id));
                continue;
            }
            items.push(self.nested(id, Role::Resource));
            if self.plan.has_name(id, Role::Patch) {
                items.push(self.nested(id, Role::Patch));
                items.extend(self.patch_conversion(id));
            }
            for (name, role) in self.names[id].by_path.iter().flatten().zip([Role::Resource, Role::Patch]) {
                if !name.is_empty() {
                    let (name, target) = (ident(name), self.type_name(id, role));
                    items.push(quote!(#[doc(hidden)] pub type #name = #target;));
                }
            }
        }
        items.extend([self.json_schemas(module.clone()), self.literal_checks(module)]);
        items.into_iter().collect()
    }

    /// The struct or enum itself at the site that names it, and an alias at every other.
    fn nested(&self, id: SiteId, role: Role) -> TokenStream {
        if let Leaf::Replaced(index) = self.sites[id].leaf {
            return self.replacement(id, index, role);
        }
        if self.plan.declares(id, role) {
            return match self.sites[id].leaf {
                Leaf::Enum(values) => self.choice(id, values),
                _ => self.structure(id, role),
            };
        }
        let shape = self.shapes.of(id, role).expect("a named site has a shape");
        let target = if role == Role::Patch && !self.shapes.has_own_patch(id) {
            self.path_to(id, Role::Resource, id)
        } else if let Some(ready_made) = shape.ready_made {
            let (crds, ready_made) = (self.crds, ident(ready_made));
            quote!(#crds::#ready_made)
        } else {
            self.path_to(shape.sharers[0], role, id)
        };
        self.alias(id, role, &target)
    }

    fn alias(&self, id: SiteId, role: Role, target: &TokenStream) -> TokenStream {
        let name = self.type_name(id, role);
        if self.has_page(id, role) {
            let docs = self.alias_docs(id, role);
            quote!(#[doc = #docs] pub type #name = #target;)
        } else {
            quote!(#[doc(hidden)] pub type #name = #target;)
        }
    }

    /// Whether rustdoc shows a site's name, as it does for each that stands in a field of a struct. Below a shared
    /// type the aliases run into thousands, and would bury the types.
    fn has_page(&self, id: SiteId, role: Role) -> bool {
        let is_in_field = |parent| {
            self.plan.declares(parent, role)
                || (!self.sites[id].is_patchable && self.plan.declares(parent, Role::Patch))
        };
        self.names[id].is_renamed || self.sites[id].parent.is_some_and(is_in_field)
    }

    /// The docs of the struct or enum that a site declares. A search for an alias that has no page finds it.
    fn attributes(&self, id: SiteId, role: Role) -> TokenStream {
        let (docs, own_name) = (self.declaration_docs(id, role), self.plan.type_name(id, role));
        let mut hidden: Vec<&str> = Vec::new();
        for &sharer in self.shapes.sharers(id, role) {
            hidden.extend(self.names[sharer].by_path.iter().map(|names| names[role as usize].as_str()));
            if !self.has_page(sharer, role) {
                hidden.push(self.plan.type_name(sharer, role));
            }
            if role == Role::Resource && self.sites[sharer].is_patchable && !self.shapes.has_own_patch(sharer) {
                hidden.extend((!self.has_page(sharer, Role::Patch)).then(|| self.plan.type_name(sharer, Role::Patch)));
            }
        }
        hidden.retain(|name| !name.is_empty() && *name != own_name);
        if self.options.versions.has_modules() {
            hidden.sort_unstable();
            hidden.dedup();
        }
        if hidden.is_empty() {
            return quote!(#[doc = #docs]);
        }
        quote!(#[doc = #docs] #[cfg_attr(doc, doc(alias(#(#hidden),*)))])
    }

    fn replacement(&self, id: SiteId, index: usize, role: Role) -> TokenStream {
        let (wanted, ty) = &self.options.replacements[index];
        if self.options.versions.has_modules() {
            let alias = replacement_alias(wanted);
            self.alias(id, role, &quote!(super::super::#alias))
        } else if self.type_name(id, role) == ty.to_string() {
            // The user's type has taken the generated one's name.
            TokenStream::new()
        } else {
            self.alias(id, role, ty)
        }
    }

    fn type_name(&self, id: SiteId, role: Role) -> Ident {
        ident(self.plan.type_name(id, role))
    }

    /// The type of site `id`, as it is written in the module of site `from`.
    fn path_to(&self, id: SiteId, role: Role, from: SiteId) -> TokenStream {
        let name = self.type_name(id, role);
        if self.sites[id].root.module == self.sites[from].root.module {
            return quote!(#name);
        }
        let module = self.module_of(id);
        quote!(super::#module::#name)
    }

    fn module_of(&self, id: SiteId) -> Ident {
        ident(&module_name(self.sites[id].root.version.name))
    }
}

fn replacement_alias(generated: &str) -> Ident {
    ident(&format!("CrdsReplacementFor{generated}"))
}
