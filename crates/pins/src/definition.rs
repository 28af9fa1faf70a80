use crds_schema::{Crd, CrdFile, CrdSet, Member};

use crate::{Error, Source};

/// One CRD, with the file that would pin it.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What the file holds.
    pub crd: Crd,
    /// Where it came from.
    pub source: Source,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

impl Definition {
    /// The distinct CRDs of a file. A lone CRD is kept byte for byte. A bundle is split, and its other
    /// objects, which may be secrets, are left out.
    pub fn split(source: &Source, file: CrdFile) -> Result<Vec<Self>, Error> {
        let set: CrdSet<_> = file.split().collect();
        let distinct = set.select(None).map_err(|error| match error {
            crds_schema::SelectError::Conflict(conflict) => {
                Error::unfit(source, format!("it has two different definitions of {}", conflict.kind))
            }
            crds_schema::SelectError::Unknown { name, .. } => Error::unfit(source, format!("it has no {name}")),
        })?;
        let definition = |Member { crd, origin: own_text }: Member<Option<Vec<u8>>>| {
            let bytes = match own_text {
                Some(bytes) => bytes,
                None => crds_yaml::to_string(crd.json()).map_err(|cause| Error::load(source, cause))?.into_bytes(),
            };
            Ok(Self { crd, source: source.clone(), bytes })
        };
        distinct.into_iter().map(definition).collect()
    }

    /// The same, from what `source` gave.
    pub fn parse(source: &Source, bytes: Vec<u8>) -> Result<Vec<Self>, Error> {
        Self::split(source, CrdFile::parse(bytes).map_err(|cause| Error::load(source, cause))?)
    }
}
