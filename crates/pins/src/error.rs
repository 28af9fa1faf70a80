use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crds_schema::LoadError;
use crds_yaml::ErrorKind;

use crate::{Digest, FamilyName, PinPath, Source};

/// Why a piece of text is not a name, a source, a lock or a manifest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub(crate) String);

impl Invalid {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }

    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self(format!("{place}: {self}"))
    }
}

/// Why a source gave no bytes.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
pub enum FetchError {
    #[error("not found")]
    NotFound,
    #[error("the server answered with status {0}")]
    Status(u16),
    #[error(
        "the server asks for credentials (status {0}); they are never stored, so give the whole URL to `cargo crds add` or `update`"
    )]
    Denied(u16),
    #[error("the part shown as *** was not stored; give the whole URL to `cargo crds add` or `update`")]
    Incomplete,
    #[error("GitHub refuses the token in GH_TOKEN or GITHUB_TOKEN (status {0})")]
    TokenRefused(u16),
    #[error(
        "the server is busy or limits requests (status {status}); try again {}{}",
        wait.map_or("later".into(), |wait| format!("in {} seconds", wait.as_secs())),
        if *token_would_help { ", or set GITHUB_TOKEN, which raises GitHub's limits" } else { "" }
    )]
    Busy { status: u16, wait: Option<Duration>, token_would_help: bool },
    #[error("a chart is rendered with the `helm` program, which is not on PATH; install it from https://helm.sh")]
    NoHelm,
    #[error("helm failed:\n{0}")]
    Helm(String),
    #[error("it is larger than the limit of {} MiB", crds_yaml::MAX_BYTES >> 20)]
    TooLarge,
    #[error("the download was cut short")]
    Truncated,
    #[error("downloads are turned off")]
    Offline,
    #[error("it can be read only once; restore the file from version control, or pipe it to `cargo crds add` again")]
    Piped,
    #[error("{0}")]
    Transport(String),
    #[error("{cause} (CRDS_MIRROR is {mirror}, which is the only source of `github:` files)")]
    Mirror { mirror: String, cause: Box<Self> },
    #[error("CRDS_MIRROR is {}, and there is no such folder; mend it, or make it empty to go to GitHub", .0.display())]
    MirrorAbsent(PathBuf),
}

impl FetchError {
    /// Whether the place was reached and has no such file.
    fn is_not_found(&self) -> bool {
        match self {
            Self::Mirror { cause, .. } => cause.is_not_found(),
            _ => matches!(self, Self::NotFound),
        }
    }

    /// Whether it leaves open what the source holds, since no answer came.
    pub(crate) fn is_inconclusive(&self) -> bool {
        match self {
            Self::Helm(message) => !message.to_lowercase().contains("not found"),
            _ => {
                matches!(self, Self::Busy { .. } | Self::NoHelm | Self::Truncated | Self::Offline | Self::Transport(_))
            }
        }
    }
}

impl From<io::Error> for FetchError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Transport(error.to_string()),
        }
    }
}

/// Why an operation on a folder of pins did not happen. No message holds a URL's credentials.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant is")]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: {cause}", path.display())]
    Malformed { path: PathBuf, cause: Invalid },
    #[error("CRDS_MIRROR: {0}")]
    Mirror(Invalid),
    #[error("cannot fetch {}: {cause}{}", origin.describe(), repository_hint(origin, cause))]
    Fetch { origin: Box<Source>, cause: FetchError },
    #[error("{}: {cause}{}", origin.describe(), chart_hint(cause))]
    Load { origin: Box<Source>, cause: LoadError },
    #[error("{}: {reason}", origin.describe())]
    Unfit { origin: Box<Source>, reason: String },
    #[error(
        "{} no longer gives the pinned {path}: the lock has SHA-256 {locked}, and {}\n\
         If the change is expected, re-pin with `cargo crds update {}`.",
        origin.describe(),
        found.as_ref().map_or("the source lacks that kind".into(), |digest| format!("the source has {digest}")),
        path.family()
    )]
    WrongDigest { origin: Box<Source>, path: PinPath, locked: Digest, found: Option<Digest> },
    #[error(
        "{kind} is defined by both {} and {}\n\
         Use another name for one of them, or replace the sources with `cargo crds update {family} SOURCE...`.",
        origins[0].describe(),
        origins[1].describe()
    )]
    DefinedTwice { family: FamilyName, kind: String, origins: Box<[Source; 2]> },
    #[error("{0} is already pinned with other contents; re-pin it with `cargo crds update {family}`", family = .0.family())]
    AlreadyPinned(PinPath),
    #[error("{0} has local edits, or was not written by this tool; pass --force to discard it")]
    Edited(PinPath),
    #[error("{path} cannot be fetched again, since {reason}; pass --force to discard it")]
    OnlyCopy { path: PinPath, reason: &'static str },
    #[error("{0} is from an earlier lock, and the new one was piped in; pipe it to `cargo crds add {family} -`", family = .0.family())]
    NotPipedAgain(PinPath),
    #[error("{0}")]
    Select(String),
    #[error("{0}")]
    Version(Invalid),
    #[error("{0}")]
    Values(Invalid),
    #[error(
        "only the sources of one repository or chart can move to another version, and the family has those of {0}; \
         give the new sources instead"
    )]
    NotOneProject(usize),
    #[error("{0}\nNone of the family's sources was found.")]
    NothingFound(String),
    #[error("{}\nPass --drop-missing to unpin what is gone, or give the new sources after the name.", .0.join("\n"))]
    Missing(Vec<String>),
    #[error("crds.toml leaves `{0}` nothing to pin; `cargo crds remove {0}` unpins it")]
    NothingLeft(FamilyName),
    #[error("{} is a link to a file that does not exist", .0.display())]
    BrokenLink(PathBuf),
    #[error("{} is a link, and files are never written through one", .0.display())]
    Link(PathBuf),
    #[error("{} changed while this command ran; run it again", .0.display())]
    Raced(PathBuf),
}

/// `helm:jetstack/cert-manager` is read as a path, since only one machine knows what `jetstack` stands for.
fn repository_hint(origin: &Source, cause: &FetchError) -> &'static str {
    match (origin, cause) {
        (Source::Chart(_), FetchError::NotFound) if origin.is_local() => {
            "; a chart of a repository is helm:https://REPOSITORY/NAME@VERSION"
        }
        _ => "",
    }
}

fn chart_hint(cause: &LoadError) -> &'static str {
    match cause {
        LoadError::Text(crds_yaml::Error { kind: ErrorKind::Archive | ErrorKind::Template, .. }) => {
            "\nTo have a chart rendered for you, write `helm:` before the chart's path or URL."
        }
        _ => "",
    }
}

impl Error {
    /// Whether a source's place was reached, and has no such file or folder.
    pub(crate) fn is_not_found(&self) -> bool {
        matches!(self, Self::Fetch { cause, .. } if cause.is_not_found())
    }

    pub(crate) fn fetch(source: &Source, cause: FetchError) -> Self {
        Self::Fetch { origin: source.clone().into(), cause }
    }

    pub(crate) fn load(source: &Source, cause: impl Into<LoadError>) -> Self {
        Self::Load { origin: source.clone().into(), cause: cause.into() }
    }

    pub(crate) fn unfit(source: &Source, reason: impl ToString) -> Self {
        Self::Unfit { origin: source.clone().into(), reason: reason.to_string() }
    }

    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
