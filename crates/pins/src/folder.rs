use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use path_clean::PathClean;

use crate::fetch::read_file;
use crate::verifier::Verifier;
use crate::{Definition, Error, FamilyName, FetchError, Fetcher, Invalid, Lock, Manifest, Pin, PinPath, Source};

/// How a file on disk compares with its pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    /// It has the pinned digest.
    Intact,
    /// It does not exist.
    Missing,
    /// It has other contents.
    Edited,
}

/// One way in which the files, the lock and the sources disagree.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
pub enum Disagreement {
    #[error("{0} is missing; `cargo crds sync` fetches it")]
    Missing(PinPath),
    #[error("{0} has local edits; `cargo crds sync --force` discards them")]
    Edited(PinPath),
    #[error("{} is not in the lock; move it out of the family's folder, and pin it with `cargo crds add`", .0.display())]
    Stray(PathBuf),
    #[error("crds.toml lists {1}, which the lock lacks; run `cargo crds update {0}`")]
    NotLocked(FamilyName, Source),
    #[error("{0} comes from {1}, which crds.toml does not list; run `cargo crds update {family}`, or `remove {family}`", family = .0.family())]
    NotListed(PinPath, Source),
    #[error("{0} is no longer what {1} holds; run `cargo crds update {family}`", family = .0.family())]
    SourceChanged(PinPath, Source),
}

/// A folder of pins, as it was when opened.
pub struct Folder {
    pub(crate) path: PathBuf,
    /// Sources are relative to this by their text alone, since the folder may not exist yet.
    absolute: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) lock: Lock,
    pub(crate) manifest_bytes: Option<Vec<u8>>,
    pub(crate) lock_bytes: Option<Vec<u8>>,
}

impl Folder {
    /// Reads the manifest and the lock. A file that doesn't exist reads as empty.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let (manifest, manifest_bytes) = read_parsed(&path.join(Manifest::FILE))?;
        let (lock, lock_bytes) = read_parsed(&path.join(Lock::FILE))?;
        let absolute = std::path::absolute(path).map_err(Error::io(path))?.clean();
        Ok(Self { path: path.into(), absolute, manifest, lock, manifest_bytes, lock_bytes })
    }

    /// The path that it was opened with.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The sources.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The pins.
    pub fn lock(&self) -> &Lock {
        &self.lock
    }

    /// Whether it has a manifest or a lock.
    pub fn exists(&self) -> bool {
        self.manifest_bytes.is_some() || self.lock_bytes.is_some()
    }

    /// A source of the manifest or the lock, in the form that a [`Fetcher`] takes.
    pub fn locate(&self, source: &Source) -> Source {
        match source {
            Source::File(path) => Source::File(self.absolute.join(path).clean()),
            other => other.clone(),
        }
    }

    /// The reverse of [`Self::locate`], so that the lock holds on another machine.
    pub(crate) fn relative(&self, source: &Source) -> Result<Source, Error> {
        let Source::File(path) = source else { return Ok(source.clone()) };
        let path = std::path::absolute(path).map_err(Error::io(path))?.clean();
        Ok(Source::File(pathdiff::diff_paths(&path, &self.absolute).unwrap_or(path)))
    }

    /// Compares one file with its pin.
    pub fn state(&self, pin: &Pin) -> Result<FileState, Error> {
        Ok(match read_if_present(&pin.path.under(&self.path))? {
            None => FileState::Missing,
            Some(bytes) if pin.sha256.matches(&bytes) => FileState::Intact,
            Some(_) => FileState::Edited,
        })
    }

    /// The pinned contents of each of `pins`: from the folder where the file is intact, else from
    /// its source, always with the pinned digest.
    pub fn contents(&self, pins: &[&Pin], fetcher: &Fetcher) -> Result<Vec<Vec<u8>>, Error> {
        let mut verifier = Verifier::new(fetcher);
        let contents = |pin: &&Pin| match read_if_present(&pin.path.under(&self.path))? {
            Some(bytes) if pin.sha256.matches(&bytes) => Ok(bytes),
            _ => verifier.fetch(pin, &self.locate(&pin.source)),
        };
        pins.iter().map(contents).collect()
    }

    /// The same, parsed.
    pub fn definitions(&self, pins: &[&Pin], fetcher: &Fetcher) -> Result<Vec<Definition>, Error> {
        let mut definitions = Vec::new();
        for (pin, bytes) in pins.iter().zip(self.contents(pins, fetcher)?) {
            definitions.extend(Definition::parse(&self.locate(&pin.source), bytes)?);
        }
        Ok(definitions)
    }

    /// Everything that disagrees. It reads local files only.
    pub fn check(&self) -> Result<Vec<Disagreement>, Error> {
        let mut problems = Vec::new();
        let fetcher = Fetcher::offline()?;
        let mut verifier = Verifier::new(&fetcher);
        for pin in self.lock.pins() {
            match self.state(pin)? {
                FileState::Intact => {}
                FileState::Missing => problems.push(Disagreement::Missing(pin.path.clone())),
                FileState::Edited => problems.push(Disagreement::Edited(pin.path.clone())),
            }
            let family = self.manifest.families().get(pin.path.family());
            let source = self.locate(&pin.source);
            if !family.is_some_and(|family| family.sources.contains(&pin.source)) {
                problems.push(Disagreement::NotListed(pin.path.clone(), pin.source.clone()));
            } else if matches!(&source, Source::File(path) if path.is_file()) && verifier.fetch(pin, &source).is_err() {
                problems.push(Disagreement::SourceChanged(pin.path.clone(), pin.source.clone()));
            }
        }
        for (name, family) in self.manifest.families() {
            let pins = self.lock.family(name);
            let unlocked = family.sources.iter().filter(|source| pins.iter().all(|pin| pin.source != **source));
            problems.extend(unlocked.map(|source| Disagreement::NotLocked(name.clone(), source.clone())));
            problems.extend(self.strays(name, &pins)?.into_iter().map(Disagreement::Stray));
        }
        Ok(problems)
    }

    /// The files that a macro call on the family's folder would read besides the pinned ones.
    fn strays(&self, name: &FamilyName, pins: &[&Pin]) -> Result<Vec<PathBuf>, Error> {
        let folder = self.path.join(name.as_str());
        if !folder.is_dir() {
            return Ok(Vec::new());
        }
        let mut files = crds_schema::crd_files(&folder).map_err(Error::io(&folder))?;
        let pinned: BTreeSet<_> = pins.iter().map(|pin| pin.path.under(&self.path)).collect();
        files.retain(|file| !pinned.contains(file));
        Ok(files)
    }
}

pub(crate) fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match read_file(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(FetchError::NotFound) => Ok(None),
        Err(cause) => Err(Error::Io { path: path.into(), cause: std::io::Error::other(cause) }),
    }
}

fn read_parsed<T: Default + FromStr<Err = Invalid>>(path: &Path) -> Result<(T, Option<Vec<u8>>), Error> {
    let Some(bytes) = read_if_present(path)? else { return Ok((T::default(), None)) };
    let text = crds_yaml::decode(&bytes).map_err(|error| Invalid::new(error.to_string()));
    match text.and_then(|text| text.parse()) {
        Ok(parsed) => Ok((parsed, Some(bytes))),
        Err(cause) => Err(Error::Malformed { path: path.into(), cause }),
    }
}
