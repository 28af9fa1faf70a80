//! Where CRDs come from, as `crds.toml`, the lock and the command line spell it.

mod chart;
mod github;
mod release;
mod url;

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

pub(crate) use chart::ChartLocation;
pub use chart::{Chart, ChartValues};
pub use github::GitHubPath;
use release::ReleaseAsset;
pub use url::Url;
pub(crate) use url::split_port;

use crate::Invalid;

/// Where CRDs come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// `github:OWNER/REPO@REF/PATH`, a file or a folder.
    GitHub(GitHubPath),
    /// An HTTP or HTTPS URL.
    Url(Url),
    /// `helm:...` or `oci://...`, a chart that is rendered.
    Chart(Box<Chart>),
    /// A local file or folder. In a manifest or lock, the path is relative to their folder.
    File(PathBuf),
    /// `-`: text that was piped in, and cannot be fetched again.
    Piped,
}

impl Source {
    /// How a message names the source.
    pub fn describe(&self) -> String {
        match self {
            Self::Piped => "piped input".into(),
            Self::File(path) => path.display().to_string(),
            _ => self.to_string(),
        }
    }

    /// Whether it holds something that is sent but never stored or shown.
    pub fn has_credentials(&self) -> bool {
        self.url().is_some_and(Url::has_credentials)
    }

    /// Whether it was stored without its credentials. What is left of it may name another file.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.url().is_some_and(Url::is_incomplete)
    }

    /// Whether the two are the same arguments to `add`, which equal sources need not be.
    pub(crate) fn is_same_request(&self, other: &Self) -> bool {
        self == other && self.url().map(Url::with_credentials) == other.url().map(Url::with_credentials)
    }

    /// Whether `stored` is this source, perhaps without the details that a lock of format 1 may lack: that there
    /// were credentials, and the exact versions that a chart was rendered at.
    pub(crate) fn is_stored_as(&self, stored: &Self) -> bool {
        let stored = if self.has_credentials() { &stored.with_any_credentials() } else { stored };
        match (self, stored) {
            (Self::Chart(chart), Self::Chart(stored)) => chart.is_exact_form_of(stored),
            _ => self == stored,
        }
    }

    /// It equals this source with any credentials, if it can have them.
    pub(crate) fn with_any_credentials(&self) -> Self {
        let mut source = self.clone();
        match &mut source {
            Self::Url(url) => *url = url.with_any_credentials(),
            Self::Chart(chart) => {
                if let ChartLocation::Repository { url, .. } | ChartLocation::Archive(url) = &mut chart.location {
                    *url = url.with_any_credentials();
                }
            }
            _ => {}
        }
        source
    }

    /// The files that a chart is rendered with.
    pub(crate) fn value_files(&self) -> &[PathBuf] {
        if let Self::Chart(chart) = self { &chart.values.files } else { &[] }
    }

    pub(crate) fn is_local(&self) -> bool {
        match self {
            Self::Chart(chart) => matches!(chart.location, ChartLocation::Local(_)),
            _ => matches!(self, Self::File(_)),
        }
    }

    /// The repository or chart that it is one version of, if [`Self::at`] can move it to another.
    pub(crate) fn project(&self) -> Option<String> {
        match self {
            Self::GitHub(path) => Some(format!("github.com/{}", path.repository())),
            Self::Url(url) => ReleaseAsset::of(url).map(|asset| asset.project()),
            Self::Chart(chart) => chart.location.project(),
            Self::File(_) | Self::Piped => None,
        }
    }

    /// What it shares with the sources that are likely to be its other versions.
    pub(crate) fn upstream(&self) -> Option<String> {
        self.project().or_else(|| match self {
            Self::Chart(chart) => match &chart.location {
                ChartLocation::Local(path) => Some(portable(path)),
                location => location.url().map(|url| url.host().to_owned()),
            },
            _ => self.url().map(|url| url.host().to_owned()),
        })
    }

    fn url(&self) -> Option<&Url> {
        match self {
            Self::Url(url) => Some(url),
            Self::Chart(chart) => chart.location.url(),
            _ => None,
        }
    }

    /// This source at another ref, release or version, if it has one.
    pub(crate) fn at(&self, version: &str) -> Result<Self, Invalid> {
        github::check_reference(version)?;
        Ok(match self {
            Self::GitHub(path) => Self::GitHub(path.at(version)),
            Self::Url(url) => Self::Url(ReleaseAsset::of(url).map_or_else(|| url.clone(), |asset| asset.at(version))),
            Self::Chart(chart) => Self::Chart(Box::new(chart.at(version)?)),
            _ => self.clone(),
        })
    }

    /// The source itself, and then each folder that it lies in.
    pub(crate) fn and_folders(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::successors(Some(self.clone()), |source| match source {
            Self::GitHub(path) => path.parent().map(Self::GitHub),
            Self::File(path) => path.parent().map(|folder| Self::File(folder.into())),
            _ => None,
        })
    }

    /// Where this file is in `folder`. The path is empty if they are the same.
    pub(crate) fn path_below(&self, folder: &Self) -> Option<PathBuf> {
        let [file, folder] = match (self, folder) {
            (Self::GitHub(file), Self::GitHub(folder)) => [file, folder].map(|path| path.mirror_path().into()),
            (Self::File(file), Self::File(folder)) => [file, folder].map(PathBuf::clone),
            _ => return None,
        };
        Some(file.strip_prefix(folder).ok()?.to_owned())
    }

    /// This source with each of its local paths changed.
    pub(crate) fn map_paths(&self, change: impl Fn(&Path) -> PathBuf) -> Self {
        match self {
            Self::File(path) => Self::File(change(path)),
            Self::Chart(chart) => Self::Chart(Box::new(chart.map_paths(change))),
            _ => self.clone(),
        }
    }
}

impl FromStr for Source {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let chart = |text| Chart::parse(text).map(|chart| Self::Chart(Box::new(chart)));
        match text.split_once(':') {
            _ if text.is_empty() => Err(Invalid::new("a source cannot be empty")),
            _ if text == "-" => Ok(Self::Piped),
            Some(("github", rest)) => GitHubPath::parse(rest).map(Self::GitHub),
            Some(("helm", rest)) => chart(rest),
            _ if text.starts_with("oci://") => chart(text),
            _ if text.contains("://") => text.parse().map(Self::Url),
            _ => Ok(Self::File(path_clean::clean(text))),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GitHub(path) => path.fmt(f),
            Self::Url(url) => url.fmt(f),
            Self::Chart(chart) => chart.fmt(f),
            Self::File(path) => f.write_str(&portable(path)),
            Self::Piped => f.write_str("-"),
        }
    }
}

/// A path as every system reads it. The dot keeps a file called `-` or `github:x` a file.
fn portable(path: &Path) -> String {
    let dot = if let Some(Component::Normal(_)) = path.components().next() { "./" } else { "" };
    format!("{dot}{}", path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
