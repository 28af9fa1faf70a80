//! Properties of the tokens, on more seeds than could be compiled.

use std::collections::BTreeSet;

use crds_codegen::{Options, Versions};
use fastrand::Rng;
use proc_macro2::TokenStream;
use serde_json::{Value, json};
use syn::{ImplItem, Item};

use crate::schemas;

const SEEDS: u64 = 300;

fn generate(text: &str) -> TokenStream {
    let options = Options { versions: Versions::All, ..Options::default() };
    crds_codegen::generate(&crds_schema::load(text).unwrap(), &options).unwrap()
}

#[test]
fn output_is_valid_rust_with_unique_names() {
    for seed in 0..SEEDS {
        let file: syn::File = syn::parse2(generate(&schemas::definition(seed).to_string())).unwrap();
        assert_unique_names(&file.items, seed);
    }
}

fn assert_unique_names(items: &[Item], seed: u64) {
    let assert_unique = |names: Vec<&syn::Ident>| {
        assert_eq!(names.iter().collect::<BTreeSet<_>>().len(), names.len(), "seed {seed}: {names:?}");
    };
    let mut types = Vec::new();
    for item in items {
        match item {
            Item::Mod(module) => assert_unique_names(&module.content.as_ref().unwrap().1, seed),
            Item::Type(alias) => types.push(&alias.ident),
            Item::Struct(item) => {
                types.push(&item.ident);
                assert_unique(item.fields.iter().flat_map(|field| &field.ident).collect());
            }
            Item::Enum(item) => {
                types.push(&item.ident);
                assert_unique(item.variants.iter().map(|variant| &variant.ident).collect());
            }
            Item::Impl(block) => {
                let methods = block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(method) => Some(&method.sig.ident),
                    _ => None,
                });
                assert_unique(methods.collect());
            }
            _ => {}
        }
    }
    assert_unique(types);
}

#[test]
fn reordering_changes_nothing_but_the_embedded_definition() {
    let without_definitions = |text: &str| {
        let code = generate(text).to_string();
        let mut parts = code.split("Definition :: new");
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |code, part| code + part.split_once("& DEFINITION").unwrap().1)
    };
    for seed in 0..SEEDS {
        let mut definitions = [schemas::definition(seed), schemas::definition(seed + SEEDS)];
        definitions[1]["spec"]["names"]["kind"] = "Gadget".into();
        let definitions = json!(definitions);
        let shuffled = shuffled(&definitions, &mut Rng::with_seed(seed));
        assert!(without_definitions(&definitions.to_string()) == without_definitions(&shuffled), "seed {seed}");
    }
}

/// JSON text with the keys of every map, and the items of every list, in a random order.
fn shuffled(value: &Value, random: &mut Rng) -> String {
    let (open, mut parts, close): (_, Vec<_>, _) = match value {
        Value::Array(items) => ('[', items.iter().map(|item| shuffled(item, random)).collect(), ']'),
        Value::Object(fields) => (
            '{',
            fields.iter().map(|(key, field)| format!("{}:{}", json!(key), shuffled(field, random))).collect(),
            '}',
        ),
        scalar => return scalar.to_string(),
    };
    random.shuffle(&mut parts);
    format!("{open}{}{close}", parts.join(","))
}

#[test]
fn descriptions_stay_text() {
    for seed in 0..SEEDS * 3 {
        crds_properties::assert_docs_are_text(generate(&schemas::definition(seed).to_string()));
    }
}
