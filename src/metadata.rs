use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;

use crate::owner::{Owner, add_owner, move_to};
use crate::walk::{Intent, Struct};

/// The keys of metadata that only the server sets, and that it refuses or ignores in a write.
pub(crate) const SERVER_SET: [&str; 6] =
    ["creationTimestamp", "deletionGracePeriodSeconds", "deletionTimestamp", "generation", "managedFields", "selfLink"];

/// The server sets these too, but a write that holds them succeeds only while they are still the object's.
#[cfg(feature = "__kube")]
pub(crate) const PRECONDITIONS: [&str; 2] = ["resourceVersion", "uid"];

/// An empty value stands for none, as it does on the server.
pub(crate) fn given(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

pub(crate) fn drop_server_set(metadata: &mut ObjectMeta) {
    let table = metadata.parts().0;
    for index in SERVER_SET.iter().filter_map(|key| table.index_of(key)) {
        metadata.slot(index, Intent::Clear);
    }
}

/// Sets the metadata of a Resource or Patch, or of one of k8s-openapi's objects. With the feature `kube` it
/// does so for every `kube::Resource`, derived ones too.
pub trait WithMetadata: Sized {
    #[doc(hidden)]
    fn __object_meta(&mut self) -> &mut ObjectMeta;

    /// Sets the name. Generated types take theirs in `new`, which k8s-openapi's don't have.
    #[must_use]
    fn named(mut self, name: impl Into<String>) -> Self {
        self.__object_meta().name = Some(name.into());
        self
    }

    /// Sets the namespace. An object that moves to another one cannot be written until you give it its owners anew.
    #[must_use]
    fn in_namespace(mut self, namespace: impl Into<String>) -> Self {
        move_to(self.__object_meta(), namespace.into());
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
            self.__object_meta().labels.get_or_insert_default().insert(key.into(), value.into());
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
            self.__object_meta().annotations.get_or_insert_default().insert(key.into(), value.into());
        }
        self
    }

    /// Adds an owner, in place of any earlier reference to the same object.
    ///
    /// The server allows one controller. So where another owner is the controller already, this one is
    /// added as an ordinary owner.
    ///
    /// An object with no namespace takes its owner's. One in another namespace cannot be written, because the
    /// garbage collector would delete it.
    #[must_use]
    fn with_owner(mut self, owner: impl Owner) -> Self {
        add_owner(self.__object_meta(), owner);
        self
    }

    /// Adds a finalizer, unless it is there already.
    #[must_use]
    fn with_finalizer(mut self, finalizer: impl Into<String>) -> Self {
        let finalizer = finalizer.into();
        let finalizers = self.__object_meta().finalizers.get_or_insert_default();
        if !finalizers.contains(&finalizer) {
            finalizers.push(finalizer);
        }
        self
    }

    /// Sets the UID. An apply with one fails rather than create the object anew.
    #[must_use]
    fn with_uid(mut self, uid: impl Into<String>) -> Self {
        self.__object_meta().uid = Some(uid.into());
        self
    }

    /// Sets the resource version. A write with one fails if the object has changed since.
    #[must_use]
    fn with_resource_version(mut self, version: impl Into<String>) -> Self {
        self.__object_meta().resource_version = Some(version.into());
        self
    }

    /// Removes the UID and the resource version, so that a write can create a copy of the object, or
    /// overwrite it whatever has happened to it.
    #[must_use]
    fn without_preconditions(mut self) -> Self {
        (self.__object_meta().uid, self.__object_meta().resource_version) = (None, None);
        self
    }
}

#[cfg(not(feature = "__kube"))]
impl<T: k8s_openapi::Metadata<Ty = ObjectMeta>> WithMetadata for T {
    fn __object_meta(&mut self) -> &mut ObjectMeta {
        self.metadata_mut()
    }
}

/// kube implements its trait for all of the above.
#[cfg(feature = "__kube")]
impl<T: kube::Resource> WithMetadata for T {
    fn __object_meta(&mut self) -> &mut ObjectMeta {
        self.meta_mut()
    }
}
