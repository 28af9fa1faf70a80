use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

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
    let mut bytes = Vec::new();
    reader.take(crds_yaml::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > crds_yaml::MAX_BYTES {
        return Err(FetchError::TooLarge);
    }
    Ok(bytes)
}
