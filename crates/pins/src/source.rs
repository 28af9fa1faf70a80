use std::fmt;
use std::path::{Component, PathBuf};
use std::str::FromStr;

use crate::{Invalid, Url};

/// Where CRDs come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// `github:OWNER/REPO@REF/PATH`
    GitHub(GitHubFile),
    /// An HTTP or HTTPS URL.
    Url(Url),
    /// A local file. In a manifest or lock, the path is relative to their folder.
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
}

impl FromStr for Source {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text {
            "" => Err(Invalid::new("a source cannot be empty")),
            "-" => Ok(Self::Piped),
            _ if let Some(rest) = text.strip_prefix("github:") => GitHubFile::parse(rest).map(Self::GitHub),
            _ if text.contains("://") => text.parse().map(Self::Url),
            _ => Ok(Self::File(path_clean::clean(text))),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GitHub(file) => write!(f, "github:{}@{}/{}", file.repository, file.reference, file.path),
            Self::Url(url) => url.fmt(f),
            Self::Piped => f.write_str("-"),
            Self::File(path) => {
                // The dot keeps a file called `-` or `github:x` a file.
                if let Some(Component::Normal(_)) = path.components().next() {
                    f.write_str("./")?;
                }
                f.write_str(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
            }
        }
    }
}

/// A file of a GitHub repository at one tag, branch or commit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GitHubFile {
    repository: String,
    reference: String,
    path: String,
}

/// Whether `text` means the same in a URL and in a mirror folder, and stays below either.
fn is_segment(text: &str) -> bool {
    !matches!(text, "" | "." | "..")
        && text.chars().all(|next| next.is_ascii_alphanumeric() || "._-+@=,~".contains(next))
}

impl GitHubFile {
    fn parse(text: &str) -> Result<Self, Invalid> {
        let parts = text.split_once('@').and_then(|(repository, rest)| Some((repository, rest.split_once('/')?)));
        match parts {
            Some((repository, (reference, path)))
                if repository.split('/').count() == 2
                    && [repository, reference, path].iter().all(|part| part.split('/').all(is_segment)) =>
            {
                Ok(Self { repository: repository.into(), reference: reference.into(), path: path.into() })
            }
            _ => Err(Invalid::new(
                "a GitHub source is github:OWNER/REPO@REF/PATH, where PATH names a file and has no `..`, spaces or `%`",
            )),
        }
    }

    /// `OWNER/REPO`
    pub fn repository(&self) -> &str {
        &self.repository
    }

    /// The tag, branch or commit.
    pub fn reference(&self) -> &str {
        &self.reference
    }

    /// The same file at another tag, branch or commit.
    pub fn at(&self, reference: &str) -> Result<Self, Invalid> {
        if !is_segment(reference) {
            return Err(Invalid::new("a ref is a tag, branch or commit with no `/` or spaces in it"));
        }
        Ok(Self { reference: reference.into(), ..self.clone() })
    }

    /// `OWNER/REPO/REF/PATH`, the layout of mirrors and of GitHub's own file server.
    pub(crate) fn mirror_path(&self) -> String {
        format!("{}/{}/{}", self.repository, self.reference, self.path)
    }
}
