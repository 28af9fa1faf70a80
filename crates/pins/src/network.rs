//! What fetching needs of a way to other machines.

use std::io::Read;

use crate::{FetchError, Url};

pub(crate) trait Network {
    fn download(&self, url: &Url, server: Server) -> Result<Vec<u8>, FetchError>;

    /// What helm needs in its environment to take the same way.
    fn variables_for_helm(&self) -> Result<Vec<(&'static str, String)>, FetchError>;
}

/// Whose URL it is. A mirror never gets the GitHub token, whatever its host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Server {
    Origin,
    Mirror,
}

pub(crate) struct Offline;

impl Network for Offline {
    fn download(&self, _: &Url, _: Server) -> Result<Vec<u8>, FetchError> {
        Err(FetchError::Offline)
    }

    fn variables_for_helm(&self) -> Result<Vec<(&'static str, String)>, FetchError> {
        Err(FetchError::Offline)
    }
}

pub(crate) fn read_limited(reader: impl Read) -> Result<Vec<u8>, FetchError> {
    crds_yaml::read_bytes(reader).map_err(|error| match error.kind {
        crds_yaml::ErrorKind::Io(cause) => cause.into(),
        _ => FetchError::TooLarge,
    })
}
