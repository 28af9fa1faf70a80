use std::cmp::Ordering;
use std::fmt;

use crate::Invalid;

/// A file or folder of a GitHub repository at one tag, branch or commit.
///
/// A ref may have slashes, so `@release/v1/a.yaml` does not say where it ends. GitHub and mirrors
/// need not be told. The ref is taken to be the first part, unless a `:` ends it. Two spellings of
/// one address are equal.
#[derive(Clone, Debug)]
pub struct GitHubPath {
    repository: String,
    /// `REF/PATH`
    address: String,
    /// Where the ref ends in that.
    split: usize,
    /// Whether a `:` was written after a ref that has no slash, and so would not show where it ends.
    has_colon: bool,
}

/// Whether `text` means the same in a URL and in a mirror folder, and stays below either.
fn is_path(text: &str) -> bool {
    text.split('/').all(|segment| {
        !matches!(segment, "" | "." | "..")
            && segment.chars().all(|next| next.is_ascii_alphanumeric() || "._-+@=,~".contains(next))
    })
}

pub(super) fn check_reference(text: &str) -> Result<(), Invalid> {
    is_path(text).then_some(()).ok_or_else(|| Invalid::new("a ref is a tag, branch or commit with no `..` or spaces"))
}

impl GitHubPath {
    pub(super) fn parse(text: &str) -> Result<Self, Invalid> {
        let (repository, rest) = text.split_once('@').unwrap_or_default();
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        match rest.split_once(':').or_else(|| rest.split_once('/')) {
            Some((reference, path))
                if repository.split('/').count() == 2 && [repository, reference, path].into_iter().all(is_path) =>
            {
                let (address, has_colon) =
                    (format!("{reference}/{path}"), rest.contains(':') && !reference.contains('/'));
                Ok(Self { repository: repository.into(), address, split: reference.len(), has_colon })
            }
            _ => Err(Invalid::new(
                "a GitHub source is github:OWNER/REPO@REF/PATH, where PATH names a file or folder and has no `..`, \
                 spaces or `%`",
            )),
        }
    }

    fn with(&self, reference: &str, path: &str) -> Self {
        Self { address: format!("{reference}/{path}"), split: reference.len(), ..self.clone() }
    }

    fn is_split_known(&self) -> bool {
        self.has_colon || self.reference().contains('/')
    }

    /// `OWNER/REPO`
    pub fn repository(&self) -> &str {
        &self.repository
    }

    /// The tag, branch or commit.
    pub fn reference(&self) -> &str {
        &self.address[..self.split]
    }

    pub(crate) fn path(&self) -> &str {
        &self.address[self.split + 1..]
    }

    pub(super) fn at(&self, reference: &str) -> Self {
        self.with(reference, self.path())
    }

    /// Each way to read it, the shortest ref first. A ref whose end is known is read one way only.
    pub(crate) fn readings(&self) -> impl Iterator<Item = Self> {
        let splits = self.address.match_indices('/').map(|(split, _)| split);
        let is_known = self.is_split_known();
        splits.filter(move |&split| !is_known || split == self.split).map(|split| Self { split, ..self.clone() })
    }

    pub(super) fn parent(&self) -> Option<Self> {
        self.path().rsplit_once('/').map(|(folder, _)| self.with(self.reference(), folder))
    }

    /// A file below this folder, unless a source cannot spell its name.
    pub(crate) fn join(&self, relative: &str) -> Option<Self> {
        is_path(relative).then(|| Self { address: format!("{}/{relative}", self.address), ..self.clone() })
    }

    /// `OWNER/REPO/REF/PATH`, the layout of mirrors and of GitHub's own file server.
    pub(crate) fn mirror_path(&self) -> String {
        format!("{}/{}", self.repository, self.address)
    }
}

impl fmt::Display for GitHubPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end_of_ref = if self.is_split_known() { ':' } else { '/' };
        write!(f, "github:{}@{}{end_of_ref}{}", self.repository, self.reference(), self.path())
    }
}

impl Ord for GitHubPath {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.repository, &self.address).cmp(&(&other.repository, &other.address))
    }
}

order_by_cmp!(GitHubPath);
