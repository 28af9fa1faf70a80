use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};

use crate::metadata::given;
use crate::resource::group_of;
use crate::sealed;

/// What [`with_owner`](crate::WithMetadata::with_owner) takes: an `OwnerReference`, or a borrowed object.
pub trait Owner: sealed::Owner {
    #[doc(hidden)]
    fn into_reference(self) -> OwnerReference;

    /// The namespace that it is known to be in.
    #[doc(hidden)]
    fn owner_namespace(&self) -> Option<&str> {
        None
    }
}

impl sealed::Owner for OwnerReference {}

impl<K> sealed::Owner for &K {}

impl Owner for OwnerReference {
    fn into_reference(self) -> OwnerReference {
        self
    }
}

/// The object becomes the controller. It must come from the server, which refuses an owner without a UID.
#[cfg(not(feature = "__kube"))]
impl<K: k8s_openapi::Metadata<Ty = ObjectMeta>> Owner for &K {
    fn into_reference(self) -> OwnerReference {
        controller(K::API_VERSION, K::KIND, self.metadata())
    }

    fn owner_namespace(&self) -> Option<&str> {
        given(&self.metadata().namespace)
    }
}

/// The object becomes the controller. It must come from the server, which refuses an owner without a UID.
#[cfg(feature = "__kube")]
impl<K: kube::Resource<DynamicType = ()>> Owner for &K {
    fn into_reference(self) -> OwnerReference {
        controller(&K::api_version(&()), &K::kind(&()), self.meta())
    }

    fn owner_namespace(&self) -> Option<&str> {
        given(&self.meta().namespace)
    }
}

pub(crate) fn controller(api_version: &str, kind: &str, metadata: &ObjectMeta) -> OwnerReference {
    OwnerReference {
        api_version: api_version.to_owned(),
        kind: kind.to_owned(),
        name: metadata.name.clone().unwrap_or_default(),
        uid: metadata.uid.clone().unwrap_or_default(),
        controller: Some(true),
        block_owner_deletion: None,
    }
}

/// A reference has no namespace. The garbage collector looks for the owner in the child's, and deletes the child if it
/// is not there. So a child takes its owner's namespace, and a reference across two has no `uid`, which every write needs.
pub(crate) fn add_owner(child: &mut ObjectMeta, owner: impl Owner) {
    if given(&child.namespace).is_none() {
        child.namespace = owner.owner_namespace().map(str::to_owned).or(child.namespace.take());
    }
    let is_elsewhere = owner.owner_namespace().is_some_and(|namespace| Some(namespace) != given(&child.namespace));
    let added = add_reference(child.owner_references.get_or_insert_default(), owner.into_reference());
    if is_elsewhere {
        added.uid.clear();
    }
}

/// The owners of an object that moves stay behind.
pub(crate) fn move_to(child: &mut ObjectMeta, namespace: String) {
    if given(&child.namespace).is_some_and(|earlier| earlier != namespace) {
        child.owner_references.iter_mut().flatten().for_each(|owner| owner.uid.clear());
    }
    child.namespace = Some(namespace);
}

fn add_reference(owners: &mut Vec<OwnerReference>, mut owner: OwnerReference) -> &mut OwnerReference {
    let is_controller = |owner: &OwnerReference| owner.controller == Some(true);
    let same = owners.iter().position(|earlier| is_same_object(earlier, &owner));
    if is_controller(&owner) && owners.iter().position(is_controller).is_some_and(|first| Some(first) != same) {
        owner.controller = None;
    }
    let index = same.unwrap_or(owners.len());
    match owners.get_mut(index) {
        Some(earlier) if owner.uid.is_empty() => *earlier = OwnerReference { uid: earlier.uid.clone(), ..owner },
        Some(earlier) => *earlier = owner,
        None => owners.push(owner),
    }
    &mut owners[index]
}

/// An object that has not been created yet has no UID, and is known by its name.
fn is_same_object(one: &OwnerReference, other: &OwnerReference) -> bool {
    fn name(owner: &OwnerReference) -> [&str; 3] {
        [group_of(&owner.api_version).unwrap_or_default(), &owner.kind, &owner.name]
    }

    if one.uid.is_empty() || other.uid.is_empty() { name(one) == name(other) } else { one.uid == other.uid }
}
