//! From an object and its `managedFields` to the Patch that one manager last applied.

mod error;
mod merging;
mod owned;
mod rounded;
mod select;

use crds_schema::Schema;
pub use error::ExtractError;
use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ManagedFieldsEntry, ObjectMeta};
use merging::Merging;
use owned::Parts;
use select::Selector;
use serde_json::Value;

use crate::metadata::drop_server_set;
use crate::walk::{Slot, Struct, View};
use crate::{CustomResource, ResourcePatch};

/// Which of a manager's entries is meant.
#[derive(Clone, Copy)]
pub(crate) struct Applier<'a> {
    pub manager: &'a str,
    /// Empty for the object itself.
    pub subresource: &'static str,
}

pub(crate) fn extract<K: CustomResource>(resource: &K, applier: Applier<'_>) -> Result<K::Patch, ExtractError> {
    let mut patch = K::Patch::default();
    let entries = resource.metadata().managed_fields.as_deref().unwrap_or_default();
    if let Some(tree) = applier.find_tree(entries, K::API_VERSION)? {
        let (source, target) = ((K::ERASER.shared)(resource), (K::Patch::ERASER.exclusive)(&mut patch));
        copy_owned(tree, entries, K::definition().schema(K::VERSION), source, target)?;
    }
    identify(patch.metadata_mut(), resource.metadata());
    Ok(patch)
}

impl Applier<'_> {
    fn find_tree<'a>(
        self,
        entries: &'a [ManagedFieldsEntry],
        api_version: &'static str,
    ) -> Result<Option<&'a Value>, ExtractError> {
        if entries.is_empty() {
            return Err(ExtractError::NoManagedFields);
        }
        let is_ours = |entry: &&ManagedFieldsEntry| {
            entry.manager.as_deref().unwrap_or_default() == self.manager
                && entry.subresource.as_deref().unwrap_or_default() == self.subresource
                && entry.operation.as_deref() != Some("Update")
        };
        let Some(entry) = entries.iter().find(is_ours) else { return Ok(None) };
        if entry.operation.as_deref() != Some("Apply") {
            return Err(ExtractError::malformed("`operation` is neither `Apply` nor `Update`"));
        }
        match &entry.api_version {
            Some(applied) if applied == api_version => {}
            Some(applied) => return Err(ExtractError::OtherVersion { applied: applied.clone(), read: api_version }),
            None => return Err(ExtractError::malformed("`apiVersion` is missing")),
        }
        match (entry.fields_type.as_deref(), &entry.fields_v1) {
            (Some("FieldsV1"), Some(tree)) => Ok(Some(&tree.0)),
            (Some("FieldsV1"), None) => Err(ExtractError::malformed("`fieldsV1` is missing")),
            _ => Err(ExtractError::malformed("`fieldsType` is not `FieldsV1`")),
        }
    }
}

fn copy_owned(
    tree: &Value,
    entries: &[ManagedFieldsEntry],
    schema: &'static Schema<'static>,
    resource: &dyn Struct,
    patch: &mut dyn Struct,
) -> Result<(), ExtractError> {
    let mut parts = Parts::parse(tree)?;
    Selector::new(entries).parts(&mut parts, Merging::Root(schema), View::Struct(resource), Slot::Struct(patch))
}

/// The server never records the name and namespace, and nobody can own what it sets itself.
fn identify(patch: &mut ObjectMeta, live: &ObjectMeta) {
    drop_server_set(patch);
    (patch.name, patch.namespace) = (live.name.clone(), live.namespace.clone());
    (patch.uid, patch.resource_version) = (None, None);
}
