use crds_schema::{Crd, CrdSet, Member, SelectError};

use crate::{Error, Loaded, Source};

/// One CRD, with the file that would pin it.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What the file holds.
    pub crd: Crd,
    /// The file or chart that it came from.
    pub source: Source,
    /// The file's contents.
    pub bytes: Vec<u8>,
}

/// What is taken from some sources: one definition of each kind.
pub struct Selection {
    /// The sources, as `crds.toml` would list them.
    pub sources: Vec<Source>,
    /// The kinds that were asked for, or `None` for all.
    pub kinds: Option<Vec<String>>,
    /// The definitions.
    pub definitions: Vec<Definition>,
}

/// Where a CRD came from, with the bytes there that hold it and nothing else.
pub(crate) struct Origin {
    source: Source,
    own_bytes: Option<Vec<u8>>,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.source.describe())
    }
}

impl Selection {
    /// Takes `kinds`, each as `KIND` or `KIND.GROUP`, or else all.
    pub fn of(loaded: Vec<Loaded>, kinds: Option<Vec<String>>) -> Result<Self, Error> {
        let sources = loaded.iter().map(|loaded| loaded.source.clone()).collect();
        let mut set = CrdSet::default();
        for (crd, origin) in loaded.into_iter().flat_map(Loaded::into_members) {
            // The set would join the versions of a built-in kind, and yet its pin holds what one source gave.
            let lacks_a_version = |first: &Crd| crd.versions().iter().any(|it| first.version(it.name).is_none());
            if let [Member { crd: first, origin: Origin { source, .. } }] = set.definitions(crd.group(), crd.kind())
                && crd.is_built_in()
                && *source != origin.source
                && lacks_a_version(first)
            {
                let (kind, other) = (crd.kind(), &origin.source);
                return Err(Error::Select(format!(
                    "{source} and {other} each have a version of {kind}; pin them in two families"
                )));
            }
            set.insert(crd, origin);
        }
        let members = set.select(kinds.as_deref()).map_err(|error| match error {
            SelectError::Conflict(_) => {
                Error::Select(format!("{error}; `add --exclude GLOB` leaves out a folder's files"))
            }
            SelectError::Unknown { .. } => Error::Select(error.to_string()),
        })?;
        let definition = |Member { crd, origin }| Definition::new(crd, origin);
        Ok(Self { sources, kinds, definitions: members.into_iter().map(definition).collect::<Result<_, _>>()? })
    }
}

impl Loaded {
    /// Each CRD as the file that would pin it, even where a kind comes twice.
    pub(crate) fn into_definitions(self) -> impl Iterator<Item = Result<Definition, Error>> {
        self.into_members().map(|(crd, origin)| Definition::new(crd, origin))
    }

    fn into_members(self) -> impl Iterator<Item = (Crd, Origin)> {
        self.files.into_iter().flat_map(|(source, file)| {
            file.split().map(move |(crd, own_bytes)| (crd, Origin { source: source.clone(), own_bytes }))
        })
    }
}

impl Definition {
    /// A lone CRD is kept byte for byte. A bundle is split, and its other objects, which may be secrets,
    /// are left out. A chart's CRDs are written anew, since each release of helm lays them out in its own way.
    fn new(crd: Crd, Origin { source, own_bytes }: Origin) -> Result<Self, Error> {
        let bytes = match own_bytes.filter(|_| !matches!(source, Source::Chart(_))) {
            Some(bytes) => bytes,
            None => crds_yaml::to_string(crd.json()).map_err(|cause| Error::load(&source, cause))?.into_bytes(),
        };
        Ok(Self { crd, source, bytes })
    }
}
