use std::sync::Arc;

use crds_schema::packed::{Packer, Tokens};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ManagedFieldsEntry;

use super::shared_text::SharedText;
use crate::convert::core_json;

/// Packed entries. Objects in which the same managers set the same fields have equal ones, but for the times.
#[derive(Clone)]
pub(super) struct ManagedFields {
    without_times: Arc<SharedText>,
    times: Arc<str>,
}

impl ManagedFields {
    pub fn packer() -> Packer {
        Packer::setting_apart("time")
    }

    pub fn of(entries: &[ManagedFieldsEntry]) -> Self {
        Self::packer().pack(&core_json(entries)).into()
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens { main: self.without_times.as_str(), apart: &self.times }
    }
}

impl From<Tokens<'_>> for ManagedFields {
    fn from(Tokens { main, apart }: Tokens<'_>) -> Self {
        Self { without_times: SharedText::of(main), times: apart.into() }
    }
}
