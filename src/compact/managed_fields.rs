use std::sync::Arc;

use crds_schema::packed::{Packer, Tokens};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ManagedFieldsEntry;

use super::shared_text::SharedText;
use crate::convert::core_json;

/// Packed entries. Objects that were made alike have the same ones, but for the times.
#[derive(Clone)]
pub(super) struct ManagedFields {
    without_times: Arc<SharedText>,
    times: Arc<str>,
}

impl ManagedFields {
    pub fn packer() -> Packer {
        Packer::setting_apart("time")
    }

    /// `None` if it was given no entries.
    pub fn from_packer(packer: &Packer) -> Option<Self> {
        let Tokens { main, apart } = packer.tokens()?;
        Some(Self { without_times: SharedText::of(main), times: apart.into() })
    }

    pub fn of(entries: &[ManagedFieldsEntry]) -> Option<Self> {
        let mut packer = Self::packer();
        packer.value(&core_json(entries));
        Self::from_packer(&packer)
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens { main: self.without_times.as_str(), apart: &self.times }
    }
}
