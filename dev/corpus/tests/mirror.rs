//! Real objects through the macro's types, and real definitions through the loader.

use std::fs;

use crds_corpus::comparison;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use serde_json::{Value, json};

#[test]
fn accepted_objects_round_trip() {
    round_trip_all(|_, _| {});
}

#[test]
fn objects_from_a_newer_release_round_trip() {
    round_trip_all(add_unknowns);
}

/// Adds a field to every struct, and gives every enum a value that it doesn't list.
fn add_unknowns(value: &mut Value, schema: &Value) {
    match value {
        Value::String(text) if schema["enum"].is_array() => text.push_str("-of the future"),
        Value::Array(items) => items.iter_mut().for_each(|item| add_unknowns(item, &schema["items"])),
        Value::Object(fields) => {
            let is_root = fields.contains_key("apiVersion") && fields.contains_key("metadata");
            for (key, field) in fields.iter_mut() {
                if !(is_root && ["apiVersion", "kind", "metadata"].contains(&key.as_str())) {
                    add_unknowns(field, schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]));
                }
            }
            if !schema["additionalProperties"].is_object() {
                fields.insert("fromTheFuture".into(), json!({ "list": [1, 2.5, null, "x"], "nothing": null }));
            }
        }
        _ => {}
    }
}

fn round_trip_all(change: fn(&mut Value, &Value)) {
    let kinds = crds_corpus::mirror::kinds();
    let (mut accepted, mut faults) = (0, Vec::new());
    for file in fs::read_dir(crds_outside_data::path("objects")).unwrap() {
        let path = file.unwrap().path();
        let family = path.file_stem().unwrap();
        for (line, number) in fs::read_to_string(&path).unwrap().lines().zip(1..) {
            let mut case: Value = serde_json::from_str(line).unwrap();
            if case["accepted"] != true {
                continue;
            }
            accepted += 1;
            for mut sent in [case["object"].take(), case["defaulted"].take()] {
                let identity = ["apiVersion", "kind"].map(|key| sent[key].as_str().unwrap());
                let kind = kinds.iter().find(|kind| kind.family == family && kind.identity == identity).unwrap();
                change(&mut sent, kind.schema);
                for round_trip in kind.round_trips {
                    let written = round_trip(&sent.to_string()).map_err(|error| error.to_string());
                    let written = written.map(|text| serde_json::from_str(&text).unwrap());
                    if let Err(fault) = written.and_then(|json| comparison::same_object(&sent, &json, kind.schema)) {
                        faults.push(format!("{}:{number}: {fault}", family.display()));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults, such as {:#?}", faults.len(), &faults[..faults.len().min(20)]);
    assert_eq!(accepted, 3317);
}

#[test]
fn every_definition_survives_crd_and_its_descriptions_stay_text() {
    let folders = ["mirror", "wild"].map(|name| crds_schema::crd_files(&crds_outside_data::path(name)).unwrap());
    // The JSON files are indexes and OpenAPI documents.
    let files: Vec<_> = folders.iter().flatten().filter(|path| path.extension().unwrap() != "json").collect();
    assert!(files.len() >= 125 + 692);
    for path in files {
        let crds = crds_schema::load(&fs::read_to_string(path).unwrap()).unwrap();
        for crd in &crds {
            let typed: CustomResourceDefinition = serde_json::from_value(crd.json().clone()).unwrap();
            let same = comparison::same_object(crd.json(), &serde_json::to_value(typed).unwrap(), &Value::Null);
            assert_eq!(same, Ok(()), "{}", path.display());
        }
        let options = crds_codegen::Options { versions: crds_codegen::Versions::All, ..Default::default() };
        crds_properties::assert_docs_are_text(crds_codegen::generate(&crds, &options).unwrap());
    }
}

/// Past this, rust-analyzer gives up on the call and the editor offers no completions.
#[test]
fn each_family_stays_under_rust_analyzers_token_cap() {
    fn count(tokens: proc_macro2::TokenStream) -> usize {
        let inner = |token| if let proc_macro2::TokenTree::Group(group) = token { count(group.stream()) } else { 0 };
        tokens.into_iter().map(|token| 1 + inner(token)).sum()
    }

    let mirror = crds_outside_data::path("mirror");
    let mut sources: Vec<Value> =
        serde_json::from_str(&fs::read_to_string(mirror.join("sources.json")).unwrap()).unwrap();
    sources.sort_by_key(|source| source["family"].to_string());
    assert_eq!(sources.len(), 125);
    for family in sources.chunk_by(|one, next| one["family"] == next["family"]) {
        let path = |source: &Value| ["repo", "ref", "path"].map(|part| source[part].as_str().unwrap()).join("/");
        let load = |source| crds_schema::load(&fs::read_to_string(mirror.join(path(source))).unwrap()).unwrap();
        let crds: Vec<_> = family.iter().flat_map(load).collect();
        let options = crds_codegen::Options { versions: crds_codegen::Versions::All, ..Default::default() };
        let tokens = count(crds_codegen::generate(&crds, &options).unwrap());
        println!("{}: {tokens} tokens", family[0]["family"]);
        assert!(tokens < 2_097_152);
    }
}
