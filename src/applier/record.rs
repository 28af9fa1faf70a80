//! What a set remembers in the cluster: where to look for its objects.
//!
//! It is widened before the first write and narrowed after the last delete, so a run that is killed loses track of nothing.

use std::collections::BTreeSet;

use kube::api::{DeleteParams, PatchParams, Preconditions};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::identity::{Key, Place};
use super::marks::{FORMAT, SetNames};
use super::write::ONLY_IF_ABSENT;
use crate::writes::endpoint::Endpoint;
use crate::writes::merge_patch::Part;
use crate::writes::{failure, is_not_found, text_at};

const APPLY_SET_ID: &str = "applyset.kubernetes.io/id";
const DATA_KEY: &str = "set.json";
const ATTEMPTS: usize = 8;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    version: u32,
    manager: String,
    pub places: BTreeSet<Place>,
    /// A named set's members. By these it knows one whose marks were wiped, as an owned set does by its owner reference.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub uids: BTreeSet<String>,
}

/// The object that holds a record: a named set's ConfigMap, or the owner, in an annotation.
pub(super) struct Holder<'a> {
    endpoint: Endpoint,
    key: &'a Key,
    names: &'a SetNames,
    manager: &'a str,
    /// As it was last seen, if it exists.
    live: Option<Value>,
    pub record: Record,
}

impl<'a> Holder<'a> {
    /// `owner` may be out of date. A write then finds that out, and a newer record wakes the owner's controller again.
    pub async fn open(
        endpoint: Endpoint,
        key: &'a Key,
        names: &'a SetNames,
        manager: &'a str,
        owner: Option<&Value>,
    ) -> kube::Result<Self> {
        let mut holder = Self { endpoint, key, names, manager, live: None, record: Record::default() };
        let live = match owner {
            Some(owner) => Some(owner.clone()),
            None => holder.endpoint.get_if_any(&key.name).await?,
        };
        holder.read(live)?;
        Ok(holder)
    }

    pub fn exists(&self) -> bool {
        self.live.is_some()
    }

    pub fn is_dying_owner(&self) -> bool {
        self.names.apply_set.is_none()
            && self.live.as_ref().is_some_and(|it| text_at(it, "deletionTimestamp").is_some())
    }

    pub async fn read_again(&mut self) -> kube::Result<()> {
        let live = self.endpoint.get_if_any(&self.key.name).await?;
        self.expect_same_owner(live.as_ref())?;
        self.read(live)
    }

    fn read(&mut self, live: Option<Value>) -> kube::Result<()> {
        let refuse = |why: &str| Err(failure(why, "Conflict", 409));
        let text = match (&live, &self.names.apply_set) {
            (None, _) => None,
            (Some(live), None) => live["metadata"]["annotations"][&self.names.record_key].as_str(),
            (Some(live), Some(_)) if live["data"][DATA_KEY].is_string() => live["data"][DATA_KEY].as_str(),
            (Some(_), Some(_)) => return refuse("it exists, and is not the record of a set"),
        };
        let json: Value = text.map_or(Ok(Value::Null), serde_json::from_str).map_err(kube::Error::SerdeError)?;
        if json["version"].as_u64() > Some(FORMAT.into()) {
            return refuse(&format!("the set's record has format {}, which needs a newer crds", json["version"]));
        }
        let blank = || Record { version: FORMAT, manager: self.manager.to_owned(), ..Record::default() };
        self.record = Option::deserialize(json).map_err(kube::Error::SerdeError)?.unwrap_or_else(blank);
        if self.record.manager != self.manager {
            return refuse(&format!("a set of this name belongs to the manager {:?}", self.record.manager));
        }
        self.live = live;
        Ok(())
    }

    /// Writes what `edit` makes of the record, if that differs. Where someone else has changed the record meanwhile, the two are
    /// joined, since only they know that they still need a place.
    pub async fn update(&mut self, edit: impl FnOnce(&mut Record)) -> kube::Result<()> {
        let mut wanted = self.record.clone();
        edit(&mut wanted);
        for attempt in 1.. {
            if wanted == self.record {
                break;
            }
            match self.write(&wanted).await {
                Err(kube::Error::Api(status)) if status.is_conflict() && attempt < ATTEMPTS => {
                    let earlier = self.record.clone();
                    self.read_again().await?;
                    if self.record != earlier {
                        wanted.places.extend(self.record.places.iter().cloned());
                        wanted.uids.extend(self.record.uids.iter().cloned());
                    }
                }
                reply => return self.read(Some(reply?)),
            }
        }
        Ok(())
    }

    fn expect_same_owner(&self, live: Option<&Value>) -> kube::Result<()> {
        let [known, found] = [self.live.as_ref(), live].map(|it| text_at(it?, "uid"));
        if self.names.apply_set.is_some() || known == found {
            Ok(())
        } else {
            Err(failure("it was deleted", "NotFound", 404))
        }
    }

    async fn write(&self, record: &Record) -> kube::Result<Value> {
        let text = serde_json::to_string(record).map_err(kube::Error::SerdeError)?;
        let version = self.live.as_ref().and_then(|live| text_at(live, "resourceVersion")).unwrap_or(ONLY_IF_ABSENT);
        let (name, params) = (&self.key.name, PatchParams::apply(&self.names.own_manager));
        let Some(id) = &self.names.apply_set else {
            let body = json!({"metadata": {"resourceVersion": version, "annotations": {&self.names.record_key: text}}});
            return self.endpoint.merge(name, Part::All, &body, &params).await?.read();
        };
        let listed = |names: BTreeSet<String>| Vec::from_iter(names).join(",");
        let kinds = record.places.iter().map(|it| format!("{}.{}", it.kind, it.group).trim_end_matches('.').to_owned());
        let namespaces = record.places.iter().filter(|it| it.namespace != self.key.place.namespace);
        let annotations = json!({
            "applyset.kubernetes.io/tooling": format!("crds/v{FORMAT}"),
            "applyset.kubernetes.io/contains-group-kinds": listed(kinds.collect()),
            "applyset.kubernetes.io/additional-namespaces": listed(namespaces.filter_map(|it| it.namespace.clone()).collect()),
        });
        let metadata =
            json!({"name": name, "resourceVersion": version, "labels": {APPLY_SET_ID: id}, "annotations": annotations});
        let body = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {DATA_KEY: text}});
        self.endpoint.apply(name, Part::All, &body, &params.force()).await?.read()
    }

    /// Deletes the ConfigMap of a named set that has nothing left.
    pub async fn delete(&self) -> kube::Result<()> {
        let Some(live) = self.live.as_ref().filter(|_| self.names.apply_set.is_some()) else { return Ok(()) };
        delete_unchanged(&self.endpoint, live).await
    }
}

/// Deletes this very state of an object, and in the background what it owns. One that is gone already is no error.
pub(super) async fn delete_unchanged(endpoint: &Endpoint, live: &Value) -> kube::Result<()> {
    let [uid, resource_version] = ["uid", "resourceVersion"].map(|key| text_at(live, key).map(str::to_owned));
    let params = DeleteParams::background().preconditions(Preconditions { resource_version, uid });
    let reply = endpoint.delete(text_at(live, "name").unwrap_or_default(), &params).await;
    reply.or_else(|error| if is_not_found(&error) { Ok(()) } else { Err(error) })
}
