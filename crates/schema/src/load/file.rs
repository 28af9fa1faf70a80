//! The definitions in one file.

use std::ops::Range;
use std::sync::Arc;

use crds_yaml::{ErrorKind, Scalars};
use serde_json::Value;

use super::patch::Patches;
use super::{KIND, LoadError, V1, V1BETA1, conform, metadata, objects, openapi, v1beta1};
use crate::Crd;

/// A file that has been parsed, with the definitions in it as v1 and fit to install.
#[derive(Debug, Default)]
pub struct CrdFile {
    bytes: Vec<u8>,
    text: String,
    definitions: Vec<(Crd, Extent)>,
}

/// How much of its file a definition is.
#[derive(Debug)]
enum Extent {
    WholeFile,
    Document(Range<usize>),
    PartOfDocument,
    /// One kind of this OpenAPI document.
    OpenApi(Arc<Value>),
}

/// Every definition in a YAML or JSON text. Other objects are skipped, but a text with no definition
/// at all is an error.
pub fn load(text: &str) -> Result<Vec<Crd>, LoadError> {
    Ok(definitions(text, None)?.into_iter().map(|(crd, _)| crd).collect())
}

impl CrdFile {
    /// Parses a file that was named on its own, and so must hold a definition.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, LoadError> {
        let text = crds_yaml::decode(&bytes)?;
        Ok(Self { definitions: definitions(&text, None)?, bytes, text })
    }

    /// Parses a file of a folder, where other files are welcome. Patches for kustomize go to `patches`.
    pub(super) fn parse_in_folder(bytes: Vec<u8>, patches: &mut Patches) -> Result<Self, LoadError> {
        let text = crds_yaml::decode(&bytes)?;
        match definitions(&text, Some(patches)) {
            Ok(definitions) => Ok(Self { definitions, bytes, text }),
            Err(LoadError::NoDefinition { .. } | LoadError::EmptyList) => Ok(Self::default()),
            Err(LoadError::Text(error)) if error.kind.is_malformed() && !seems_to_define_a_kind(&text) => {
                Ok(Self::default())
            }
            Err(error) => Err(error),
        }
    }

    /// Its definitions.
    pub fn crds(&self) -> impl Iterator<Item = &Crd> {
        self.definitions.iter().map(|(crd, _)| crd)
    }

    /// Its definitions, without the text.
    pub fn into_crds(self) -> impl Iterator<Item = Crd> {
        self.definitions.into_iter().map(|(crd, _)| crd)
    }

    /// Its definitions, each with the bytes that hold it and nothing else. An item of a list has none.
    pub fn split(self) -> impl Iterator<Item = (Crd, Option<Vec<u8>>)> {
        let mut whole = Some(self.bytes);
        let mut documents: Vec<_> = (self.definitions.iter())
            .filter_map(
                |(_, extent)| if let Extent::OpenApi(document) = extent { Some(document.clone()) } else { None },
            )
            .collect();
        documents.dedup_by(|one, next| Arc::ptr_eq(one, next));
        self.definitions.into_iter().map(move |(crd, extent)| match extent {
            Extent::WholeFile => (crd, whole.take()),
            Extent::Document(range) => (crd, Some(self.text[range].into())),
            Extent::PartOfDocument => (crd, None),
            Extent::OpenApi(_) => {
                let excerpts = documents.iter().filter_map(|it| openapi::excerpt(it, crd.group(), crd.kind()));
                let bytes = excerpts.collect::<String>().into_bytes();
                (crd, Some(bytes))
            }
        })
    }
}

fn definitions(text: &str, mut patches: Option<&mut Patches>) -> Result<Vec<(Crd, Extent)>, LoadError> {
    if is_web_page(text) {
        return Err(LoadError::WebPage);
    }
    let documents = crds_yaml::read_documents(text, Scalars::AsWritten)?;
    let is_alone = documents.len() == 1;
    if is_alone && documents[0].value["items"].as_array().is_some_and(Vec::is_empty) {
        return Err(LoadError::EmptyList);
    }
    let (mut found, mut first_other) = (Vec::new(), None);
    for document in documents {
        let (line, range) = (document.line, document.range());
        if openapi::is_document(&document.value) {
            let definitions =
                openapi::definitions(&document.value).map_err(|cause| LoadError::Invalid { line, cause })?;
            let document = Arc::new(document.value);
            for json in definitions {
                found.push((definition(json, line)?, Extent::OpenApi(document.clone())));
            }
            continue;
        }
        // `jq .items` leaves a bare array.
        let (is_array, values) = match document.value {
            Value::Array(items) => (true, items),
            value => (false, vec![value]),
        };
        for (path, object) in values.into_iter().flat_map(objects) {
            if patches.as_mut().is_some_and(|patches| patches.take(&object, line)) {
                continue;
            }
            if object["kind"] != KIND {
                first_other = first_other.or_else(|| object["kind"].as_str().map(str::to_owned));
                continue;
            }
            let extent = match is_alone {
                _ if is_array || !path.is_empty() => Extent::PartOfDocument,
                true => Extent::WholeFile,
                false => Extent::Document(range.clone()),
            };
            found.push((definition(object, line)?, extent));
        }
    }
    if found.is_empty() {
        return Err(LoadError::NoDefinition { found: first_other });
    }
    Ok(found)
}

fn is_web_page(text: &str) -> bool {
    text.trim_start().strip_prefix('<').is_some_and(|rest| !rest.starts_with('<'))
}

/// For a text that cannot be parsed, such as a chart's template. Roles and policies may name the
/// kind too, but they do so further in, and have no schema.
fn seems_to_define_a_kind(text: &str) -> bool {
    let declares_it = |line: &str| line.starts_with("kind") && line.contains(KIND);
    text.contains(KIND) && (text.contains("openAPIV3Schema") || text.lines().any(declares_it))
}

pub(super) fn definition(mut json: Value, line: usize) -> Result<Crd, LoadError> {
    let invalid = |cause| LoadError::Invalid { line, cause };
    conform::definition(&mut json).map_err(invalid)?;
    match json["apiVersion"].as_str() {
        Some(V1) => {}
        Some(V1BETA1) => v1beta1::upgrade(&mut json),
        other => return Err(LoadError::ApiVersion { line, found: other.map(str::to_owned) }),
    }
    metadata::keep_desired_state(&mut json);
    // An upgrade has made it deeper, and serde_json must still read what `crd()` gives.
    if depth(&json) > crds_yaml::MAX_DEPTH {
        return Err(crds_yaml::Error { line: Some(line), kind: ErrorKind::TooDeep }.into());
    }
    Crd::from_json(json).map_err(invalid)
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
