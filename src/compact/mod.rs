//! A Resource whose `managedFields` take little room.

mod managed_fields;
mod shared_text;
mod stand_in;

use std::fmt;
use std::ops::{Deref, DerefMut};

use crds_schema::packed::Tokens;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ManagedFieldsEntry, ObjectMeta};
use k8s_openapi::{ListableResource, Metadata, Resource};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use self::managed_fields::ManagedFields;
use self::stand_in::{Packing, Root, Unpacking};
use crate::extract::{Applier, extract_parts};
use crate::walk::{self, MANAGED_FIELDS, METADATA, Struct, View};
use crate::{CustomResource, ExtractError, ResourcePatch, StatusSubresource, TakesPatch, sealed};

/// A Resource for caches, which is quicker to read and smaller to hold.
///
/// Most of a stored object is its `metadata.managedFields`. This type keeps them as flat text, and not as a tree of
/// `serde_json::Value`s. Objects whose entries differ only in their times share that text, which those with different
/// `ownerReferences` never do. It writes them back unchanged and can `extract` from them, so nothing is lost.
///
/// It dereferences to the Resource, whose own `managed_fields` are `None`. It is a `kube::Resource`, so
/// `Api<Compact<K>>` works with `watcher`, `reflector`, `Controller`, `finalizer` and this crate's writes.
///
/// A mutable borrow puts the `managed_fields` back into the Resource, so that you can change, drop or replace them with
/// the rest. [`pack`](Self::pack) makes it compact again.
///
/// ```
/// use crds::Compact;
/// use crds::serde_json::{from_value, json};
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
///
/// let stored = json!({
///     "apiVersion": ListenerSet::API_VERSION,
///     "kind": "ListenerSet",
///     "metadata": {"name": "shop", "managedFields": [{"manager": "web", "fieldsV1": {"f:spec": {}}}]},
///     "spec": {"parentRef": {"name": "edge"}, "listeners": []},
/// });
/// let set: Compact<ListenerSet> = from_value(stored.clone())?;
/// assert_eq!(set.spec.parent_ref.name, "edge");
/// assert_eq!(json!(set), stored);
/// # Ok::<(), crds::serde_json::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Compact<K> {
    resource: K,
    /// While it holds these, the Resource has none.
    managed_fields: Option<ManagedFields>,
}

impl<K: CustomResource> Compact<K> {
    /// See [`CustomResource::extract`].
    pub fn extract(&self, manager: &str) -> Result<K::Patch, ExtractError> {
        self.extract_for(Applier { manager, subresource: "" })
    }

    /// See [`StatusSubresource::extract_status`].
    pub fn extract_status(&self, manager: &str) -> Result<K::Patch, ExtractError>
    where
        K: StatusSubresource,
    {
        self.extract_for(Applier { manager, subresource: "status" })
    }

    /// The plain Resource, with its `managed_fields`. This fails only for entries that no server writes.
    pub fn to_resource(&self) -> serde_json::Result<K> {
        K::deserialize(serde_json::to_value(self)?)
    }

    /// Makes it compact again after a change.
    pub fn pack(&mut self) {
        if let Some(entries) = self.resource.metadata_mut().managed_fields.take() {
            self.managed_fields = Some(ManagedFields::of(&entries));
        }
    }

    /// Entries that no server writes have no place in the Resource, and are dropped.
    fn unpacked(&mut self) -> &mut K {
        let Some(packed) = self.managed_fields.take() else { return &mut self.resource };
        let metadata = json!({ METADATA: { MANAGED_FIELDS: View::Packed(&packed.tokens()).to_json() } });
        let mut read = K::Patch::deserialize(metadata).unwrap_or_default();
        self.resource.metadata_mut().managed_fields = read.metadata_mut().managed_fields.take();
        if let Some(extras) = (K::Patch::AS_STRUCT.shared)(&read).parts().1.get(METADATA)
            && let Some(unknown) = (K::AS_STRUCT.exclusive)(&mut self.resource).unknown_fields_mut()
        {
            unknown.entry(METADATA.to_owned()).or_default()[MANAGED_FIELDS] = extras[MANAGED_FIELDS].clone();
        }
        &mut self.resource
    }

    fn extract_for(&self, applier: Applier<'_>) -> Result<K::Patch, ExtractError> {
        let (source, metadata) = ((K::AS_STRUCT.shared)(&self.resource), self.resource.metadata());
        let Some(tokens) = self.packed() else {
            return extract_parts(source, metadata, metadata.managed_fields.as_deref().unwrap_or_default(), applier);
        };
        let entries: Vec<ManagedFieldsEntry> = walk::deserialize(View::Packed(&tokens).to_json())
            .map_err(|_| ExtractError::malformed("an entry has a field of the wrong type"))?;
        extract_parts(source, metadata, &entries, applier)
    }

    fn packed(&self) -> Option<Tokens<'_>> {
        self.managed_fields.as_ref().map(ManagedFields::tokens)
    }

    fn walk<R>(&self, visit: impl FnOnce(&dyn Struct) -> R) -> R {
        let (resource, metadata) = ((K::AS_STRUCT.shared)(&self.resource), self.resource.metadata());
        match self.packed() {
            Some(managed_fields) => visit(&Root { resource, metadata: Unpacking { metadata, managed_fields } }),
            None => visit(resource),
        }
    }
}

impl<K: CustomResource> From<K> for Compact<K> {
    fn from(resource: K) -> Self {
        let mut compact = Self { resource, managed_fields: None };
        compact.pack();
        compact
    }
}

impl<'de, K: CustomResource> Deserialize<'de> for Compact<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut resource = K::default();
        let metadata = Packing { metadata: ObjectMeta::default(), managed_fields: ManagedFields::packer() };
        let mut root = Root { resource: (K::AS_STRUCT.exclusive)(&mut resource), metadata };
        walk::deserialize_into(&mut root, deserializer)?;
        let Packing { metadata, managed_fields } = root.metadata;
        *resource.metadata_mut() = metadata;
        Ok(Self { resource, managed_fields: managed_fields.tokens().map(ManagedFields::from) })
    }
}

impl<K: CustomResource> Serialize for Compact<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.walk(|value| walk::serialize_top(value, serializer))
    }
}

impl<K: CustomResource> fmt::Debug for Compact<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.walk(|value| walk::debug(value, f))
    }
}

impl<K: CustomResource> PartialEq for Compact<K> {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.packed(), other.packed());
        // After `from`, the Resource still holds the unknown fields of the entries, but its own `==` skips them.
        let [our_unknown, their_unknown] = [self, other].map(|it| (K::AS_STRUCT.shared)(&it.resource).parts().1);
        // The same entries can be packed with their keys in another order, or not be packed.
        let have_equal_json = || self.walk(|one| other.walk(|other| walk::order(one, other).is_eq()));
        if ours.is_some() == theirs.is_some() && our_unknown == their_unknown {
            return self.resource == other.resource && (ours == theirs || have_equal_json());
        }
        have_equal_json()
    }
}

impl<K> Deref for Compact<K> {
    type Target = K;

    fn deref(&self) -> &K {
        &self.resource
    }
}

impl<K: CustomResource> DerefMut for Compact<K> {
    fn deref_mut(&mut self) -> &mut K {
        self.unpacked()
    }
}

impl<K: Resource> Resource for Compact<K> {
    const API_VERSION: &'static str = K::API_VERSION;
    const GROUP: &'static str = K::GROUP;
    const KIND: &'static str = K::KIND;
    const VERSION: &'static str = K::VERSION;
    const URL_PATH_SEGMENT: &'static str = K::URL_PATH_SEGMENT;
    type Scope = K::Scope;
}

impl<K: ListableResource> ListableResource for Compact<K> {
    const LIST_KIND: &'static str = K::LIST_KIND;
}

impl<K: CustomResource> Metadata for Compact<K> {
    type Ty = K::Ty;

    fn metadata(&self) -> &K::Ty {
        self.resource.metadata()
    }

    fn metadata_mut(&mut self) -> &mut K::Ty {
        self.unpacked().metadata_mut()
    }
}

#[diagnostic::do_not_recommend]
impl<K: CustomResource> TakesPatch<K::Patch> for Compact<K> {}

impl<K: CustomResource> sealed::Target for Compact<K> {}
