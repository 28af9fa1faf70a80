use k8s_openapi::Metadata;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

/// Sets the metadata of a Resource or Patch, or of any other Kubernetes object.
pub trait WithMetadata: Metadata<Ty = ObjectMeta> + Sized {
    /// Sets the namespace.
    #[must_use]
    fn in_namespace(mut self, namespace: impl Into<String>) -> Self {
        self.metadata_mut().namespace = Some(namespace.into());
        self
    }

    /// Adds a label.
    #[must_use]
    fn with_label(self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.with_labels([(key, value)])
    }

    /// Adds labels to those it has.
    #[must_use]
    fn with_labels(mut self, labels: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        for (key, value) in labels {
            self.metadata_mut().labels.get_or_insert_default().insert(key.into(), value.into());
        }
        self
    }

    /// Adds an annotation.
    #[must_use]
    fn with_annotation(self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.with_annotations([(key, value)])
    }

    /// Adds annotations to those it has.
    #[must_use]
    fn with_annotations(mut self, notes: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        for (key, value) in notes {
            self.metadata_mut().annotations.get_or_insert_default().insert(key.into(), value.into());
        }
        self
    }

    /// Adds an owner, in place of any earlier reference to the same object.
    #[must_use]
    fn with_owner(mut self, owner: impl Owner) -> Self {
        let owner = owner.into_reference();
        let owners = self.metadata_mut().owner_references.get_or_insert_default();
        match owners.iter_mut().find(|earlier| earlier.uid == owner.uid) {
            Some(earlier) => *earlier = owner,
            None => owners.push(owner),
        }
        self
    }

    /// Adds a finalizer, unless it is there already.
    #[must_use]
    fn with_finalizer(mut self, finalizer: impl Into<String>) -> Self {
        let finalizer = finalizer.into();
        let finalizers = self.metadata_mut().finalizers.get_or_insert_default();
        if !finalizers.contains(&finalizer) {
            finalizers.push(finalizer);
        }
        self
    }

    /// Sets the UID. An apply with one fails rather than create the object anew.
    #[must_use]
    fn with_uid(mut self, uid: impl Into<String>) -> Self {
        self.metadata_mut().uid = Some(uid.into());
        self
    }

    /// Sets the resource version. A write with one fails if the object has changed since.
    #[must_use]
    fn with_resource_version(mut self, version: impl Into<String>) -> Self {
        self.metadata_mut().resource_version = Some(version.into());
        self
    }
}

impl<T: Metadata<Ty = ObjectMeta>> WithMetadata for T {}

/// What [`with_owner`](WithMetadata::with_owner) takes: an `OwnerReference`, or a borrowed object.
pub trait Owner {
    /// The entry for `metadata.ownerReferences`.
    fn into_reference(self) -> OwnerReference;
}

impl Owner for OwnerReference {
    fn into_reference(self) -> OwnerReference {
        self
    }
}

/// The object becomes the controller. It must come from the server, which refuses an owner without a UID.
impl<K: Metadata<Ty = ObjectMeta>> Owner for &K {
    fn into_reference(self) -> OwnerReference {
        OwnerReference {
            api_version: K::API_VERSION.to_owned(),
            kind: K::KIND.to_owned(),
            name: self.metadata().name.clone().unwrap_or_default(),
            uid: self.metadata().uid.clone().unwrap_or_default(),
            controller: Some(true),
            block_owner_deletion: None,
        }
    }
}
