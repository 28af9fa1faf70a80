use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crds_schema::{CrdFile, FolderError};

use crate::{Error, FetchError, GitHubFile, Source, Url};

const GITHUB_FILES: &str = "https://raw.githubusercontent.com";

type Download = dyn Fn(&Url) -> Result<Vec<u8>, FetchError>;

enum Mirror {
    Unset,
    Absent(PathBuf),
    Folder(PathBuf),
    Url(Url),
}

/// Turns sources into bytes, honouring `CRDS_MIRROR`.
pub struct Fetcher {
    mirror: Mirror,
    download: Box<Download>,
    announce: Box<dyn Fn(&Source)>,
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
        Ok(Self { mirror, download: Box::new(|_| Err(FetchError::Offline)), announce: Box::new(|_| {}) })
    }

    /// A fetcher that downloads, through the environment's proxy if there is one.
    #[cfg(feature = "http")]
    pub fn online() -> Result<Self, Error> {
        let client = crate::http::Client::new();
        Ok(Self { download: Box::new(move |url| client.get(url)), ..Self::offline()? })
    }

    /// Calls `announce` before each fetch.
    pub fn announcing(self, announce: impl Fn(&Source) + 'static) -> Self {
        Self { announce: Box::new(announce), ..self }
    }

    /// The whole of a source. A relative path starts at the working directory.
    pub fn fetch(&self, source: &Source) -> Result<Vec<u8>, Error> {
        (self.announce)(source);
        let bytes = match source {
            Source::GitHub(file) => self.fetch_github(file),
            Source::Url(url) => (self.download)(url),
            Source::File(path) => read_file(path),
            Source::Piped => Err(FetchError::Piped),
        };
        bytes.map_err(|cause| Error::Fetch { origin: source.clone().into(), cause })
    }

    /// The files that a source stands for, parsed, each with the source that gives it again.
    pub fn load(&self, source: &Source) -> Result<Vec<(Source, CrdFile)>, Error> {
        let (source, bytes) = match source {
            Source::Piped => (source, Self::read_stdin()?),
            Source::File(path) if path.is_dir() => {
                let files = crds_schema::read_folder(path)
                    .map_err(|FolderError { path, cause }| Error::load(&Source::File(path), cause))?;
                return Ok(files.into_iter().map(|(path, file)| (Source::File(path), file)).collect());
            }
            // The shell's `<(command)` names a pipe, which cannot be read again.
            Source::File(path) if !path.is_file() => (&Source::Piped, self.fetch(source)?),
            _ => (source, self.fetch(source)?),
        };
        Ok(vec![(source.clone(), CrdFile::parse(bytes).map_err(|cause| Error::load(source, cause))?)])
    }

    /// The whole of standard input.
    pub fn read_stdin() -> Result<Vec<u8>, Error> {
        read_limited(std::io::stdin()).map_err(|cause| Error::Fetch { origin: Source::Piped.into(), cause })
    }

    fn fetch_github(&self, file: &GitHubFile) -> Result<Vec<u8>, FetchError> {
        let path = file.mirror_path();
        let from_github = || (self.download)(&GITHUB_FILES.parse::<Url>().expect("a valid URL").join(&path));
        let in_mirror = |mirror: String| |cause| FetchError::Mirror { mirror, cause: Box::new(cause) };
        match &self.mirror {
            Mirror::Unset => from_github(),
            Mirror::Absent(mirror) => {
                from_github().map_err(|cause| FetchError::MirrorAbsent { mirror: mirror.clone(), cause: cause.into() })
            }
            Mirror::Folder(folder) => read_file(&folder.join(&path)).map_err(in_mirror(folder.display().to_string())),
            Mirror::Url(base) => (self.download)(&base.join(&path)).map_err(in_mirror(base.to_string())),
        }
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, FetchError> {
    read_limited(File::open(path)?)
}

pub(crate) fn read_limited(reader: impl Read) -> Result<Vec<u8>, FetchError> {
    crds_yaml::read_bytes(reader).map_err(|error| match error.kind {
        crds_yaml::ErrorKind::Io(cause) => cause.into(),
        _ => FetchError::TooLarge,
    })
}
