//! From a source to its bytes, and to the files that it stands for.

mod found;
mod github;
mod helm;
mod listing;

use std::fs::File;
use std::path::{Path, PathBuf};

use crds_schema::{CrdFile, FolderError, LoadError};

pub use self::found::Found;
use crate::network::{Network, Offline, Server, read_limited};
use crate::{Error, FetchError, Glob, Source, Url};

enum Mirror {
    Unset,
    /// It names no folder. Only what would have come from it fails.
    Absent(PathBuf),
    Folder(PathBuf),
    Url(Url),
}

/// Turns sources into bytes, honouring `CRDS_MIRROR`.
pub struct Fetcher {
    mirror: Mirror,
    network: Box<dyn Network>,
    announce: Box<dyn Fn(&Source)>,
}

/// What one source gave.
pub struct Loaded {
    /// The source, as `crds.toml` would list it.
    pub source: Source,
    /// Its files, each with the source that gives just that file again. Only a folder has several.
    pub files: Vec<(Source, CrdFile)>,
}

impl Fetcher {
    /// The environment variable that names a mirror.
    pub const MIRROR_VARIABLE: &str = "CRDS_MIRROR";

    /// A fetcher that opens no socket.
    pub fn offline() -> Result<Self, Error> {
        let setting = std::env::var_os(Self::MIRROR_VARIABLE).unwrap_or_default();
        let mirror = match setting.to_str() {
            Some("") => Mirror::Unset,
            Some(text) if text.contains("://") => Mirror::Url(text.parse().map_err(Error::Mirror)?),
            _ if Path::new(&setting).is_dir() => Mirror::Folder(setting.into()),
            _ => Mirror::Absent(setting.into()),
        };
        Ok(Self { mirror, ..Self::local() })
    }

    /// A fetcher of local files and charts only.
    pub(crate) fn local() -> Self {
        Self { mirror: Mirror::Unset, network: Box::new(Offline), announce: Box::new(|_| {}) }
    }

    /// A fetcher that downloads, through the environment's proxy if there is one.
    #[cfg(feature = "http")]
    pub fn online() -> Result<Self, Error> {
        Ok(Self { network: Box::new(crate::http::Client::from_environment()), ..Self::offline()? })
    }

    /// Makes it act as if `CRDS_MIRROR` were not set.
    pub fn without_mirror(self) -> Self {
        Self { mirror: Mirror::Unset, ..self }
    }

    /// Calls `announce` before each fetch.
    pub fn announcing(self, announce: impl Fn(&Source) + 'static) -> Self {
        Self { announce: Box::new(announce), ..self }
    }

    /// The whole of a source that is no folder. A relative path starts at the working directory.
    pub(crate) fn fetch(&self, source: &Source) -> Result<Vec<u8>, Error> {
        self.begin(source)?;
        let bytes = match source {
            Source::GitHub(path) => self.fetch_github(path),
            Source::Url(url) => self.network.download(url, Server::Origin),
            Source::Chart(chart) => helm::render(chart, &*self.network),
            Source::File(path) => read_file(path),
            Source::Piped => Err(FetchError::Piped),
        };
        bytes.map_err(|cause| Error::fetch(source, cause))
    }

    fn begin(&self, source: &Source) -> Result<(), Error> {
        if source.is_incomplete() {
            return Err(Error::fetch(source, FetchError::Incomplete));
        }
        (self.announce)(source);
        Ok(())
    }

    /// The files that a source stands for, parsed. A piped one is read from standard input, and a chart comes
    /// back with the exact versions that it was rendered at. A folder comes without the files that `exclude` covers.
    pub fn load(&self, source: &Source, exclude: &[Glob]) -> Result<Loaded, Error> {
        match source {
            Source::Piped => Loaded::parse(source, Self::read_stdin()?),
            Source::GitHub(path) => self.load_github(path, exclude),
            Source::Chart(chart) => {
                self.begin(source)?;
                let (exact, bytes) =
                    helm::render_exactly(chart, &*self.network).map_err(|cause| Error::fetch(source, cause))?;
                Loaded::parse(&Source::Chart(exact.into()), bytes)
            }
            Source::File(path) if path.is_dir() => {
                let is_excluded = |entry: &Path| entry.strip_prefix(path).is_ok_and(|it| Glob::any_covers(exclude, it));
                let files = crds_schema::read_folder_except(path, is_excluded)
                    .map_err(|FolderError { path, cause }| Error::load(&Source::File(path), cause))?;
                let files = files.into_iter().map(|(path, file)| (Source::File(path), file)).collect();
                Ok(Loaded { source: source.clone(), files })
            }
            // The shell's `<(command)` names a pipe, and `/dev/stdin` whatever was redirected to it.
            Source::File(path) if !path.is_file() || path.starts_with("/dev/fd") || path == Path::new("/dev/stdin") => {
                Loaded::parse(&Source::Piped, self.fetch(source)?)
            }
            _ => Loaded::parse(source, self.fetch(source)?),
        }
    }

    /// The whole of standard input.
    pub fn read_stdin() -> Result<Vec<u8>, Error> {
        read_limited(std::io::stdin()).map_err(|cause| Error::fetch(&Source::Piped, cause))
    }
}

impl Loaded {
    /// Whether its source is a folder.
    pub fn is_folder(&self) -> bool {
        self.files.iter().any(|(file, _)| *file != self.source)
    }

    pub(crate) fn parse(source: &Source, bytes: Vec<u8>) -> Result<Self, Error> {
        let file = CrdFile::parse(bytes).map_err(|cause| match (source, cause) {
            (Source::Chart(_), LoadError::NoDefinition { .. }) => Error::unfit(
                source,
                "it renders no CustomResourceDefinition; many charts need a value such as `--set crds.enabled=true`",
            ),
            (_, cause) => Error::load(source, cause),
        })?;
        Ok(Self { source: source.clone(), files: vec![(source.clone(), file)] })
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, FetchError> {
    read_limited(File::open(path)?)
}
