//! What should exist.

use std::fmt;
use std::sync::Arc;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use kube::Resource;
use kube::api::TypeMeta;
use serde::de::DeserializeOwned;
use serde::ser::Error;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::identity::Key;
use super::marks;
use super::member::{Member, ReadinessTest, Role};
use super::set_owner::SetOwner;
use crate::Readiness;
use crate::owner::{add_owner, controller};
use crate::writes::text_at;

/// A set of objects that should exist, for an [`Applier`](crate::Applier).
///
/// It is plain data, so the function that builds one is tested without a cluster: look a member up with
/// [`get`](Self::get), or write them all with `crds::to_yaml_documents`.
///
/// ```
/// use crds::Desired;
/// use crds::k8s_openapi::api::core::v1::ConfigMap;
/// use crds::prelude::*;
///
/// let desired = Desired::named("shop").in_namespace("prod").with(ConfigMap::default().named("settings"));
/// let settings: ConfigMap = desired.get("settings")?.unwrap();
/// assert_eq!(settings.metadata.namespace.as_deref(), Some("prod"));
/// # Ok::<(), crds::serde_json::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Desired {
    pub(super) parent: Parent,
    pub(super) namespace: Option<String>,
    pub(super) members: Vec<Member>,
    /// The index of the first member that the latest call added.
    latest: usize,
    pub(super) forces: bool,
    pub(super) adopts: bool,
    pub(super) allows_data_loss: bool,
    pub(super) earlier_managers: Vec<String>,
}

/// What a set is known by, and keeps its record in.
#[derive(Clone)]
pub(super) enum Parent {
    Named(String),
    /// The owner's `apiVersion`, `kind` and as much of its metadata as a set needs.
    Owner(Value, OwnerReference),
}

impl Desired {
    /// A deployer's set. Its name and its namespace tell it from all others.
    pub fn named(name: impl Into<String>) -> Self {
        Self::of(Parent::Named(name.into()), None)
    }

    /// The children of an object that came from the server. They get it as their owner, and its namespace. Their applies
    /// force, since an operator has nobody to ask about a conflict.
    ///
    /// The owner can be of any type, also a `DynamicObject`, and can be in the `Arc` that a reconciler gets.
    ///
    /// An `Applier` has one set for each owner, so state all the children on each pass. Once the owner is being deleted,
    /// `apply` does nothing, since the children are then the garbage collector's.
    pub fn owned_by<Form>(owner: &impl SetOwner<Form>) -> Self {
        let (TypeMeta { api_version, kind }, metadata) = owner.identity();
        let reference = controller(&api_version, &kind, metadata);
        let ObjectMeta { name, namespace, uid, resource_version, deletion_timestamp, annotations, .. } = metadata;
        let records: serde_json::Map<_, _> = (annotations.iter().flatten().filter(|(key, _)| marks::is_mark(key)))
            .map(|(key, text)| (key.clone(), text.as_str().into()))
            .collect();
        let metadata = json!({
            "name": name, "namespace": namespace, "uid": uid, "resourceVersion": resource_version,
            "deletionTimestamp": deletion_timestamp, "annotations": records,
        });
        let json = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
        Self { forces: true, ..Self::of(Parent::Owner(json, reference), namespace.clone()) }
    }

    fn of(parent: Parent, namespace: Option<String>) -> Self {
        let (members, earlier_managers) = Default::default();
        Self {
            parent,
            namespace,
            members,
            latest: 0,
            forces: false,
            adopts: false,
            allows_data_loss: false,
            earlier_managers,
        }
    }

    /// Sets the namespace of the members that have none. Without one, they go to the client's default.
    pub fn in_namespace(self, namespace: impl Into<String>) -> Self {
        Self { namespace: Some(namespace.into()), ..self }
    }

    /// Adds an object of any kind and type. It is created, kept as stated, and deleted once it is left out.
    pub fn with<K: Resource + Serialize + 'static>(self, member: K) -> Self {
        self.with_all([member])
    }

    /// Adds each of these. It also takes an `Option`, for a member that is not always wanted.
    pub fn with_all<K: Resource + Serialize + 'static>(self, members: impl IntoIterator<Item = K>) -> Self {
        self.adding(members.into_iter().map(|member| Member::of(&member, Role::Member)))
    }

    /// Adds some fields of someone else's object, which must exist. They are released once it is left out.
    pub fn patching<K: Resource + Serialize + 'static>(self, patch: K) -> Self {
        self.adding([Member::of(&patch, Role::Patch)])
    }

    fn adding(mut self, members: impl IntoIterator<Item = Member>) -> Self {
        self.latest = self.members.len();
        self.members.extend(members);
        self
    }

    /// Marks what the latest `with` or `with_all` added as never to be deleted. It gets no owner reference either, so it
    /// outlives its owner. Once it is left out, another set may adopt it.
    ///
    /// It is still changed to what you state. So to generate a value only once, read it and state it again:
    ///
    /// ```no_run
    /// use crds::k8s_openapi::api::core::v1::Secret;
    /// use crds::{Desired, object};
    /// # fn random_password() -> String { unimplemented!() }
    ///
    /// async fn with_password(desired: Desired, secrets: &kube::Api<Secret>) -> kube::Result<Desired> {
    ///     let secret = match secrets.get_opt("password").await? {
    ///         Some(Secret { data, .. }) => object!(Secret { metadata: { name: "password" }, data }),
    ///         None => object!(Secret { metadata: { name: "password" }, data: { "key": random_password() } }),
    ///     };
    ///     Ok(desired.with(secret).kept())
    /// }
    /// ```
    pub fn kept(mut self) -> Self {
        let latest = self.members[self.latest..].iter_mut();
        latest.filter(|member| member.role == Role::Member).for_each(|member| member.role = Role::Kept);
        self
    }

    /// Has `test` judge what the latest `with`, `with_all` or `patching` added, in place of [`readiness`](crate::readiness).
    pub fn ready_when<K: DeserializeOwned>(mut self, test: impl Fn(&K) -> Readiness + Send + Sync + 'static) -> Self {
        let test: Arc<ReadinessTest> = Arc::new(move |live| match K::deserialize(live) {
            Ok(live) => test(&live),
            Err(error) => Readiness::Failed(super::secrets::unreadable(live, &error)),
        });
        self.members[self.latest..].iter_mut().for_each(|member| member.test = Some(test.clone()));
        self
    }

    /// Takes the fields that another manager has set to something else, where a named set would report a conflict.
    pub fn force(self) -> Self {
        Self { forces: true, ..self }
    }

    /// Takes the members that exist already and belong to nobody. They are then deleted like any other.
    pub fn adopt(self) -> Self {
        Self { adopts: true, ..self }
    }

    /// Takes over the members' fields that this manager wrote with `create`, `replace` or a merge, so that those which
    /// are no longer stated are removed. Finalizers stay.
    pub fn take_over_from(mut self, manager: impl Into<String>) -> Self {
        self.earlier_managers.push(manager.into());
        self
    }

    /// Deletes Namespaces, CRDs, volumes and claims, with all that they hold, when they are left out or their owner is
    /// deleted. They are otherwise kept.
    pub fn allow_data_loss(self) -> Self {
        Self { allows_data_loss: true, ..self }
    }

    /// The first member of this kind and name, with its namespace and owner. Any type of its kind will do, if the member
    /// has all that the type requires.
    pub fn get<K: Resource<DynamicType = ()> + DeserializeOwned>(&self, name: &str) -> serde_json::Result<Option<K>> {
        let member = self.members.iter().find(|member| super::report::is_named::<K>(&member.stated, name));
        member.map(|member| serde_json::from_value(self.offline(member).map_err(Error::custom)?)).transpose()
    }

    pub(super) fn owner(&self) -> Option<&Value> {
        match &self.parent {
            Parent::Owner(owner, _) => Some(owner),
            Parent::Named(_) => None,
        }
    }

    /// The namespace that a member asks for, if its kind has one.
    pub(super) fn namespace_of<'a>(&'a self, member: &'a Member) -> Option<&'a str> {
        text_at(&member.stated, "namespace").or(self.namespace.as_deref())
    }

    /// The whole object that a member stands for.
    pub(super) fn object(&self, member: &Member, namespace: Option<&str>) -> Result<Value, String> {
        let mut object = member.fault.clone().map_or_else(|| Ok(member.stated.clone()), Err)?;
        match (namespace, object["metadata"].as_object_mut()) {
            (Some(namespace), Some(metadata)) => _ = metadata.insert("namespace".to_owned(), namespace.into()),
            // With owners, the namespace of a cluster-wide object is the sign that one of them has it.
            (None, Some(metadata)) if !metadata.contains_key("ownerReferences") => _ = metadata.remove("namespace"),
            _ => {}
        }
        if self.must_outlive_owner(member) {
            self.remove_owner_from(&mut object);
            return Ok(object);
        }
        let (Parent::Owner(owner, reference), Role::Member) = (&self.parent, member.role) else { return Ok(object) };
        if text_at(owner, "namespace").is_some_and(|own| Some(own) != namespace) {
            return Err(format!(
                "it is not in the namespace of its owner, the {}, so the garbage collector would misjudge it; use `kept`, or \
                 a named set",
                Key::of(owner)
            ));
        }
        let owners = Option::deserialize(&object["metadata"]["ownerReferences"]).map_err(|error| error.to_string())?;
        let mut metadata = ObjectMeta { owner_references: owners, ..ObjectMeta::default() };
        add_owner(&mut metadata, reference.clone());
        object["metadata"]["ownerReferences"] = json!(metadata.owner_references);
        Ok(object)
    }

    /// The garbage collector would delete what the set itself may not.
    pub(super) fn must_outlive_owner(&self, member: &Member) -> bool {
        match member.role {
            Role::Member => !self.allows_data_loss && member.stated_key().place.holds_data(),
            Role::Kept => true,
            Role::Patch => false,
        }
    }

    /// Whether the garbage collector would delete the object with the set's owner.
    pub(super) fn is_owner_of(&self, object: &Value) -> bool {
        object["metadata"]["ownerReferences"].as_array().is_some_and(|all| all.iter().any(|it| self.is_owner(it)))
    }

    pub(super) fn remove_owner_from(&self, object: &mut Value) {
        if let Some(Value::Array(references)) = object.pointer_mut("/metadata/ownerReferences") {
            references.retain(|it| !self.is_owner(it));
            if references.is_empty() {
                object["metadata"].as_object_mut().map(|metadata| metadata.remove("ownerReferences"));
            }
        }
    }

    fn is_owner(&self, reference: &Value) -> bool {
        self.owner().is_some_and(|owner| owner["metadata"]["uid"] == reference["uid"])
    }

    /// The object as far as it is known without asking the server for its kind's scope.
    fn offline(&self, member: &Member) -> Result<Value, String> {
        self.object(member, self.namespace_of(member).filter(|_| !member.is_known_cluster_wide))
    }
}

/// The list of its members, the values of Secrets included.
impl Serialize for Desired {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = |member: &Member| self.offline(member).map_err(|why| format!("{}: {why}", member.stated_key()));
        serializer.collect_seq(self.members.iter().map(object).collect::<Result<Vec<_>, _>>().map_err(Error::custom)?)
    }
}

/// It names the members, and shows none of their values.
impl fmt::Debug for Desired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parent = match &self.parent {
            Parent::Named(name) => name.clone(),
            Parent::Owner(owner, _) => Key::of(owner).to_string(),
        };
        let members: Vec<_> =
            self.members.iter().map(|member| (member.stated_key().to_string(), member.role)).collect();
        let mut output = f.debug_struct("Desired");
        output
            .field("set", &parent)
            .field("namespace", &self.namespace)
            .field("members", &members)
            .finish_non_exhaustive()
    }
}
