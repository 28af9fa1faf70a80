//! From an object and its `managedFields` to the Patch that one manager last applied.

mod error;
mod items;
mod merging;
mod owned;
mod rounded;
mod select;
mod unheld;

use crds_schema::Schema;
pub use error::ExtractError;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ManagedFieldsEntry, ObjectMeta};
use merging::Merging;
use owned::Parts;
use select::Selector;
use serde_json::Value;

use crate::metadata::drop_server_set;
use crate::walk::{Slot, Struct, View, Walkable, read_leniently};
use crate::{BuiltIn, CustomResource, ResourcePatch};

/// Which of a manager's entries is meant.
#[derive(Clone, Copy)]
pub(crate) struct Applier<'a> {
    pub manager: &'a str,
    /// Empty for the object itself.
    pub subresource: &'static str,
}

pub(crate) fn extract<K: CustomResource>(resource: &K, applier: Applier<'_>) -> Result<K::Patch, ExtractError> {
    let entries = resource.metadata().managed_fields.as_deref().unwrap_or_default();
    extract_parts((K::AS_STRUCT.shared)(resource), resource.metadata(), entries, applier)
}

/// Extracts from k8s-openapi's type for the kind, by way of the Patch type, which can hold all that it has.
pub fn extract_from<K: BuiltIn, P: ResourcePatch + Walkable>(
    object: &K,
    manager: &str,
    subresource: &'static str,
) -> Result<P, ExtractError> {
    let written = crate::convert::core_json(object);
    let (applier, whole) = (Applier { manager, subresource }, read_leniently::<P>(&written));
    let entries = object.metadata().managed_fields.as_deref().unwrap_or_default();
    match applier.find_tree(entries, P::API_VERSION)?.and_then(|tree| unheld::first_unheld::<K>(tree, &written)) {
        Some(path) => Err(ExtractError::Unheld { path }),
        None => extract_parts((P::AS_STRUCT.shared)(&whole), object.metadata(), entries, applier),
    }
}

pub(crate) fn extract_parts<P: ResourcePatch>(
    source: &dyn Struct,
    metadata: &ObjectMeta,
    entries: &[ManagedFieldsEntry],
    applier: Applier<'_>,
) -> Result<P, ExtractError> {
    let mut patch = P::default();
    if let Some(tree) = applier.find_tree(entries, P::API_VERSION)? {
        let schema = P::Resource::definition().schema(P::VERSION);
        copy_owned(tree, entries, schema, source, (P::AS_STRUCT.exclusive)(&mut patch))?;
    }
    identify(patch.metadata_mut(), metadata);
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
    Selector::new(entries).parts(&mut parts, Merging::Root(schema), View::Struct(resource), Slot::Struct(patch))?;
    parts.expect_no_items()
}

/// The server never records the name and namespace, and nobody can own what it sets itself. The `uid` keeps an apply from
/// creating the object again.
fn identify(patch: &mut ObjectMeta, live: &ObjectMeta) {
    drop_server_set(patch);
    (patch.name, patch.namespace) = (live.name.clone(), live.namespace.clone());
    (patch.uid, patch.resource_version) = (live.uid.clone(), None);
}
