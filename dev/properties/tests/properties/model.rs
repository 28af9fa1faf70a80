//! The generator's description of its output misses no name. A name that it missed, `diff` would miss too.

use std::collections::{BTreeMap, BTreeSet};

use crds_codegen::{Options, RustApi, RustBody, Versions};
use syn::{ImplItem, Item, Type};

use crate::schemas;

const SEEDS: u64 = 150;

/// What every kind has alike, which the description leaves out.
const CONSTANT_MEMBERS: [&str; 4] = ["unknown_fields", "Other", "metadata", "with_metadata"];

/// By module and name, each type's fields, variants and methods. An alias has none.
type Members = BTreeMap<(String, String), BTreeSet<String>>;

#[test]
fn the_description_has_every_name_in_the_tokens() {
    let options = Options { versions: Versions::All, ..Options::default() };
    for seed in 0..SEEDS {
        let crds = crds_schema::load(&schemas::definition(seed).to_string()).unwrap();
        let file: syn::File = syn::parse2(crds_codegen::generate(&crds, &options).unwrap()).unwrap();
        let mut emitted = Members::new();
        collect(&file.items, "", &mut emitted);
        let described = described(&crds_codegen::describe(&crds, &options).unwrap());

        assert_eq!(Vec::from_iter(emitted.keys()), Vec::from_iter(described.keys()), "seed {seed}");
        for (name, mut members) in emitted.into_iter().filter(|(_, members)| !members.is_empty()) {
            members.retain(|member| described[&name].contains(member) || !CONSTANT_MEMBERS.contains(&&**member));
            assert_eq!(members, described[&name], "seed {seed}: {name:?}");
        }
    }
}

fn collect(items: &[Item], module: &str, found: &mut Members) {
    for item in items {
        let (name, members): (_, Vec<_>) = match item {
            Item::Mod(inner) => {
                collect(&inner.content.as_ref().unwrap().1, &inner.ident.to_string(), found);
                continue;
            }
            // The impls of a deprecated version.
            Item::Const(block) => {
                let syn::Expr::Block(block) = &*block.expr else { continue };
                for statement in &block.block.stmts {
                    let syn::Stmt::Item(item) = statement else { continue };
                    collect(std::slice::from_ref(item), module, found);
                }
                continue;
            }
            Item::Type(alias) => (&alias.ident, Vec::new()),
            Item::Struct(item) => (&item.ident, item.fields.iter().flat_map(|field| &field.ident).collect()),
            Item::Enum(item) => (&item.ident, item.variants.iter().map(|variant| &variant.ident).collect()),
            Item::Impl(block) => {
                let Type::Path(ty) = &*block.self_ty else { continue };
                let methods = block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(method) => Some(&method.sig.ident),
                    _ => None,
                });
                (ty.path.get_ident().unwrap(), methods.collect())
            }
            _ => continue,
        };
        let known = found.entry((module.to_owned(), name.to_string())).or_default();
        known.extend(members.iter().map(ToString::to_string));
    }
}

fn described(api: &RustApi) -> Members {
    let mut found = Members::new();
    for kind in &api.kinds {
        let module = kind.module.clone().unwrap();
        found.insert((module.clone(), kind.list.clone()), ["items", "new", "with_items"].map(String::from).into());
        let mut pending = vec![kind.root];
        while let Some(path) = pending.pop().map(|index| &api.paths[index]) {
            pending.extend(path.children.clone());
            for ty in [&path.resource, &path.patch] {
                if let (Some(name), Some(shape)) = (&ty.name, ty.shape) {
                    found.insert((module.clone(), name.clone()), members(&api.types[&shape].body));
                }
            }
        }
    }
    found
}

fn members(body: &RustBody) -> BTreeSet<String> {
    match body {
        RustBody::Enum(variants) => variants.iter().map(|variant| variant.name.clone()).collect(),
        RustBody::Struct(body) => {
            let fields = body.fields.iter();
            let named = fields.flat_map(|field| [&field.name, &field.setter].into_iter().chain(&field.null_setter));
            let methods = body.constructor.iter().map(|_| "new").chain(body.methods.iter().copied()).map(String::from);
            named.cloned().chain(methods).collect()
        }
    }
}
