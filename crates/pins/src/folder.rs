use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crds_schema::Crd;
use path_clean::PathClean;

use crate::fetch::read_file;
use crate::verifier::Verifier;
use crate::{
    Error, Family, FamilyName, FetchError, Fetcher, Glob, Invalid, Loaded, Lock, Manifest, Pin, PinPath, Selection,
    Source, record,
};

/// How a file on disk compares with its pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileState {
    /// It has the pinned digest.
    Intact,
    /// It does not exist.
    Missing,
    /// It is as the tool wrote it for an earlier lock.
    Outdated,
    /// It has other contents.
    Edited,
}

/// A folder of pins, as it was when opened.
pub struct Folder {
    pub(crate) path: PathBuf,
    /// Sources are relative to this by their text alone, since the folder may not exist yet.
    absolute: PathBuf,
    working_directory: PathBuf,
    pub(crate) manifest: Manifest,
    pub(crate) lock: Lock,
    pub(crate) record: Lock,
    pub(crate) manifest_bytes: Option<Vec<u8>>,
    pub(crate) lock_bytes: Option<Vec<u8>>,
}

impl Folder {
    /// Reads the manifest and the lock. A file that doesn't exist reads as empty.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // The lock goes first, since its format number stands for the whole folder.
        let (lock, lock_bytes) = read_parsed(&path.join(Lock::FILE))?;
        let (manifest, manifest_bytes) = read_parsed(&path.join(Manifest::FILE))?;
        let working_directory = std::env::current_dir().map_err(Error::io("."))?;
        let (absolute, record) = (working_directory.join(path).clean(), record::read(path));
        Ok(Self { path: path.into(), absolute, working_directory, manifest, lock, record, manifest_bytes, lock_bytes })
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
    pub(crate) fn locate(&self, source: &Source) -> Source {
        source.map_paths(|path| self.absolute.join(path).clean())
    }

    /// The reverse of [`Self::locate`], so that the lock holds on another machine.
    pub(crate) fn relative(&self, source: &Source) -> Source {
        source.map_paths(|path| {
            let path = self.working_directory.join(path).clean();
            pathdiff::diff_paths(&path, &self.absolute).unwrap_or(path).clean()
        })
    }

    /// Every source that would stand for the pin if the manifest listed it: its own, and the folders above that.
    fn possible_listings(&self, pin: &Pin) -> impl Iterator<Item = Source> {
        let source = self.locate(&pin.source);
        // A lock of format 1 has no trace of the credentials that someone wrote into the manifest.
        source.and_folders().chain([source.with_any_credentials()]).map(|source| self.relative(&source))
    }

    /// Every source that would stand for one of `pins`.
    pub(crate) fn listings(&self, pins: &[&Pin]) -> BTreeSet<Source> {
        pins.iter().flat_map(|pin| self.possible_listings(pin)).collect()
    }

    /// Whether the pin has any of `sources`, which are spelled as in the manifest.
    pub(crate) fn comes_from(&self, pin: &Pin, sources: &BTreeSet<Source>) -> bool {
        sources.contains(&pin.source) || self.possible_listings(pin).any(|source| sources.contains(&source))
    }

    /// Whether the family's `exclude` leaves the pin's file out of each source that has it.
    pub(crate) fn is_excluded(&self, pin: &Pin, family: &Family) -> bool {
        let file = self.locate(&pin.source);
        let mut paths = family.sources.iter().filter_map(|folder| file.path_below(&self.locate(folder))).peekable();
        !family.exclude.is_empty()
            && paths.peek().is_some()
            && paths.all(|path| Glob::any_covers(&family.exclude, &path))
    }

    /// Whether the file was pinned where it lay, perhaps through a link. Then it is the user's own.
    pub(crate) fn is_its_own_source(&self, pin: &Pin) -> bool {
        let Source::File(source) = self.locate(&pin.source) else { return false };
        matches!((source.canonicalize(), pin.path.under(&self.path).canonicalize()), (Ok(one), Ok(other)) if one == other)
    }

    /// Leaves out the family's own copies, which a folder that is its source may hold too.
    pub(crate) fn without_copies(&self, name: &FamilyName, mut loaded: Loaded) -> Loaded {
        if matches!(&loaded.source, Source::File(path) if path.is_dir()) {
            let copies = self.lock.family(name).into_iter().filter(|pin| !self.is_its_own_source(pin));
            let copies: BTreeSet<_> = copies.map(|pin| Source::File(pin.path.under(Path::new("")))).collect();
            loaded.files.retain(|(source, _)| !copies.contains(&self.relative(source)));
        }
        loaded
    }

    /// Compares one file with its pin.
    pub fn state(&self, pin: &Pin) -> Result<FileState, Error> {
        Ok(match self.read(&pin.path)? {
            None => FileState::Missing,
            Some(bytes) if pin.sha256.matches(&bytes) => FileState::Intact,
            Some(bytes) if self.pin_of(&pin.path, &bytes).is_some() => FileState::Outdated,
            Some(_) => FileState::Edited,
        })
    }

    /// The pin, of the lock or of an earlier one, for which a file has these contents.
    pub(crate) fn pin_of(&self, path: &PinPath, bytes: &[u8]) -> Option<&Pin> {
        [&self.lock, &self.record].into_iter().filter_map(|lock| lock.get(path)).find(|pin| pin.sha256.matches(bytes))
    }

    pub(crate) fn read(&self, path: &PinPath) -> Result<Option<Vec<u8>>, Error> {
        read_if_present(&path.under(&self.path))
    }

    /// The pinned contents of each of `pins`: from the folder where the file is intact, else from
    /// its source, always with the pinned digest.
    pub fn contents(&self, pins: &[&Pin], fetcher: &Fetcher) -> Result<Vec<Vec<u8>>, Error> {
        let mut verifier = Verifier::default();
        let contents = |pin: &&Pin| match self.read(&pin.path)? {
            Some(bytes) if pin.sha256.matches(&bytes) => Ok(bytes),
            _ => verifier.fetch(fetcher, pin, &self.locate(&pin.source)),
        };
        pins.iter().map(contents).collect()
    }

    /// The CRDs in those contents. The pins are of one family.
    pub fn crds(&self, pins: &[&Pin], fetcher: &Fetcher) -> Result<Vec<Crd>, Error> {
        let parse = |(pin, bytes): (&&Pin, _)| Loaded::parse(&Source::File(pin.path.under(&self.path)), bytes);
        let loaded = pins.iter().zip(self.contents(pins, fetcher)?).map(parse).collect::<Result<_, _>>()?;
        Ok(Selection::of(loaded, None)?.definitions.into_iter().map(|definition| definition.crd).collect())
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
