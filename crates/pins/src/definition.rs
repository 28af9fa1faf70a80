use std::fmt;

use crds_schema::Crd;
use crds_yaml::{Document, Scalars};

use crate::name::is_word;
use crate::{Error, Invalid, Source};

/// What a CRD defines. Its parts are safe in paths, terminals and Markdown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    group: String,
    kind: String,
    versions: Vec<String>,
}

impl Identity {
    pub(crate) fn new(group: &str, kind: &str, versions: Vec<&str>) -> Result<Self, Invalid> {
        let labels = versions.iter().map(|version| ("version", *version, "-", 63));
        for (part, text, punctuation, limit) in labels.chain([("group", group, ".-", 253), ("kind", kind, "-", 63)]) {
            if !is_word(text, punctuation, limit) {
                return Err(Invalid::new(format!("{text:?} is not a {part} that Kubernetes accepts")));
            }
        }
        Ok(Self { group: group.into(), kind: kind.into(), versions: versions.into_iter().map(Into::into).collect() })
    }

    /// The API group.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The kind, as written.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Every version, served or not.
    pub fn versions(&self) -> &[String] {
        &self.versions
    }

    /// Whether a cluster would take the two for one resource.
    pub fn is_same_kind(&self, other: &Self) -> bool {
        self.group.eq_ignore_ascii_case(&other.group) && self.kind.eq_ignore_ascii_case(&other.kind)
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.kind, self.group)
    }
}

/// One CRD, as the file that would pin it.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What it defines.
    pub identity: Identity,
    /// Where it came from.
    pub source: Source,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl Definition {
    /// The distinct CRDs in what `source` gave.
    pub fn load(source: &Source, bytes: &[u8]) -> Result<Vec<Crd>, Error> {
        let text = crds_yaml::decode(bytes).map_err(|cause| Error::load(source, cause))?;
        if text.trim_start().starts_with('<') {
            return Err(Error::unfit(source, "it is an HTML page, not a CRD; use the address of the raw file"));
        }
        let mut distinct: Vec<Crd> = Vec::new();
        for crd in crds_schema::load(&text).map_err(|cause| Error::load(source, cause))? {
            match distinct.iter().find(|other| (other.group(), other.kind()) == (crd.group(), crd.kind())) {
                None => distinct.push(crd),
                Some(other) if other.defines_the_same(&crd) => {}
                Some(_) => {
                    return Err(Error::unfit(source, format!("it has two different definitions of {}", crd.kind())));
                }
            }
        }
        Ok(distinct)
    }

    /// The same CRDs as files. A lone CRD is kept byte for byte. A bundle is split, and its other
    /// objects, which may be secrets, are left out.
    pub fn split(source: &Source, bytes: &[u8]) -> Result<Vec<Self>, Error> {
        let crds = Self::load(source, bytes)?;
        let unreadable = |cause| Error::load(source, cause);
        let text = crds_yaml::decode(bytes).map_err(unreadable)?;
        let documents = crds_yaml::read_documents(&text, Scalars::AsWritten).map_err(unreadable)?;
        let definition = |crd: &Crd| {
            let versions = crd.versions().iter().map(|version| version.name).collect();
            let identity =
                Identity::new(crd.group(), crd.kind(), versions).map_err(|cause| Error::unfit(source, cause))?;
            let bytes = match documents.iter().find(|document| defines(document, crd)) {
                Some(_) if documents.len() == 1 => bytes.to_vec(),
                Some(document) => document.text.into(),
                // An item of a List has no text of its own.
                None => crds_yaml::to_string(crd.json()).map_err(unreadable)?.into_bytes(),
            };
            Ok(Self { identity, source: source.clone(), bytes })
        };
        crds.iter().map(definition).collect()
    }
}

fn defines(document: &Document, crd: &Crd) -> bool {
    let object = &document.value;
    object["kind"] == "CustomResourceDefinition"
        && object["spec"]["group"] == crd.group()
        && object["spec"]["names"]["kind"] == crd.kind()
}
