//! The labels and the annotation by which a set finds its objects, and knows them for its own.

use std::fmt::Write;

use base64::Engine;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::identity::Key;
use super::member::Role;

/// The version of all that a set stores in a cluster.
pub(super) const FORMAT: u32 = 1;

pub(super) const PART_OF: &str = "applyset.kubernetes.io/part-of";

const PREFIX: &str = "crds/";
const SET_PREFIX: &str = "crds/set-";

/// The values of a set's label.
const MEMBER: &str = "member";
const PATCH: &str = "patch";

/// The names under which one set marks objects.
pub(super) struct SetNames {
    /// The key of both its label and its annotation. Several sets can patch one object, so each has its own.
    pub key: String,
    /// The key of the owner's annotation that holds the record. The set may patch its owner too.
    pub record_key: String,
    /// The field manager of its patches and its record. Under one name, two sets would undo each other's patches.
    pub own_manager: String,
    /// The value of [`PART_OF`], for a named set.
    pub apply_set: Option<String>,
    /// The label that all owned sets of one manager share, so that one watch serves them.
    watched_label: Option<String>,
    owner: Option<Key>,
}

/// The value of a set's annotation.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Mark {
    version: u32,
    /// The object that it was made for. On any other, it is a copy and means nothing.
    object: String,
    /// Whom a change wakes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<Key>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep: bool,
    /// Of the object as it was stated. A Secret has none, since it would let others test guesses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub digest: Option<String>,
    /// Of what the server made of it instead, as a webhook may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deviations: Option<String>,
}

impl SetNames {
    /// `record` is the ConfigMap.
    pub fn named(manager: &str, record: &Key) -> Self {
        let Key { place, name } = record;
        let hash = Sha256::digest(format!("{name}.{}.{}.", place.namespace.as_deref().unwrap_or_default(), place.kind));
        let id = format!("applyset-{}-v1", base64::prelude::BASE64_URL_SAFE_NO_PAD.encode(hash));
        Self { apply_set: Some(id), ..Self::of(manager, record) }
    }

    pub fn owned(manager: &str, owner: Key) -> Self {
        let names = Self::of(manager, &owner);
        Self { watched_label: Some(watched_label(manager)), owner: Some(owner), ..names }
    }

    fn of(manager: &str, Key { place, name }: &Key) -> Self {
        let parts = [manager, &place.group, &place.kind, place.namespace.as_deref().unwrap_or_default(), name];
        let id = digest(parts.join("\n"));
        let (key, own_manager) = ([SET_PREFIX, &id].concat(), format!("{manager}/{id}"));
        Self {
            key,
            record_key: format!("{PREFIX}record-{id}"),
            own_manager,
            apply_set: None,
            watched_label: None,
            owner: None,
        }
    }

    pub fn new_mark(&self, key: &Key, role: Role, digest: Option<String>) -> Mark {
        let (object, owner, keep) = (key.to_string(), self.owner.clone(), role == Role::Kept);
        Mark { version: FORMAT, object, owner, keep, digest, deviations: None }
    }

    pub fn put_on(&self, object: &mut Value, role: Role, mark: &Mark) {
        let labels = &mut object["metadata"]["labels"];
        labels[&self.key] = if role == Role::Patch { PATCH } else { MEMBER }.into();
        self.watched_label.iter().for_each(|key| labels[key] = "".into());
        self.apply_set.iter().filter(|_| role != Role::Patch).for_each(|id| labels[PART_OF] = id.as_str().into());
        object["metadata"]["annotations"][&self.key] = serde_json::to_string(mark).unwrap_or_default().into();
    }

    pub fn mark_on(&self, live: &Value) -> Option<Mark> {
        Mark::read(live, &self.key)
    }

    pub fn is_labelled_member(&self, live: &Value) -> bool {
        live["metadata"]["labels"][&self.key] == MEMBER
    }

    /// Whether another set has really applied it, and not only an object whose labels were copied.
    pub fn is_of_another_set(&self, live: &Value) -> bool {
        set_labels(live).any(|(key, role)| *key != self.key && role == MEMBER && Mark::read(live, key).is_some())
    }
}

impl Mark {
    fn read(live: &Value, key: &str) -> Option<Self> {
        let mark: Self = serde_json::from_str(live["metadata"]["annotations"][key].as_str()?).ok()?;
        (mark.object == Key::of(live).to_string()).then_some(mark)
    }

    /// A later release may have marked it in a way that this one would misread.
    pub fn is_understood(&self) -> bool {
        self.version <= FORMAT
    }
}

pub(super) fn watched_label(manager: &str) -> String {
    format!("{PREFIX}manager-{}", digest(manager))
}

pub(super) fn set_labels(live: &Value) -> impl Iterator<Item = (&String, &Value)> {
    live["metadata"]["labels"].as_object().into_iter().flatten().filter(|(key, _)| key.starts_with(SET_PREFIX))
}

/// The owners of the sets that have marked it.
pub(super) fn owners_of(live: &Value) -> Vec<Key> {
    set_labels(live).filter_map(|(key, _)| Mark::read(live, key)?.owner).collect()
}

pub(super) fn is_mark(key: &str) -> bool {
    key.starts_with(PREFIX) || key == PART_OF
}

/// An operator often gives a child its owner's labels, and the owner may be in a set itself.
pub(super) fn remove_copied(object: &mut Value) {
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else { return };
    for key in ["labels", "annotations"] {
        let Some(Value::Object(entries)) = metadata.get_mut(key) else { continue };
        entries.retain(|key, _| !is_mark(key));
        if entries.is_empty() {
            metadata.remove(key);
        }
    }
}

/// 96 bits of SHA-256.
pub(super) fn digest(text: impl AsRef<[u8]>) -> String {
    Sha256::digest(text)[..12].iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}

pub(super) fn digest_of(object: &mut Value) -> String {
    // Another crate may turn on serde_json's `preserve_order`.
    object.sort_all_objects();
    digest(object.to_string())
}
