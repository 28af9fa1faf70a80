//! Finds the objects that have a set's label: in an operator's caches, or else on the server.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::future::join_all;
use kube::api::ListParams;
use serde_json::Value;

use super::cache::{Cache, Health};
use super::follow::{is_forbidden, list};
use super::identity::{Key, Place};
use super::kinds::{Kind, Scope};
use super::pass::Pass;
use super::secrets::explain;
use crate::writes::is_not_found;

/// For more namespaces than this, one request for the whole cluster is tried.
const MOST_NAMESPACES_APART: usize = 4;

/// The namespaces in which to look for each kind. `None` is the whole cluster.
pub(super) type Scopes = BTreeMap<Kind, BTreeSet<Option<String>>>;

/// What was found of one version of a kind in one namespace.
pub(super) struct Found {
    /// Or why they could not be listed.
    pub objects: Result<BTreeMap<String, Arc<Value>>, String>,
    /// The cache that must learn of a write.
    pub cache: Option<Arc<Cache>>,
}

pub(super) type Live = BTreeMap<Scope, Found>;

impl Kind {
    pub fn place(&self, namespace: Option<String>) -> Place {
        Place { group: self.group.clone(), kind: self.kind.clone(), namespace }
    }
}

impl Pass<'_> {
    pub async fn find_live(&self, scopes: Scopes) -> Live {
        let found = join_all(scopes.into_iter().map(|(kind, namespaces)| self.find_kind(kind, namespaces))).await;
        found.into_iter().flatten().collect()
    }

    async fn find_kind(&self, kind: Kind, namespaces: BTreeSet<Option<String>>) -> Live {
        let scopes =
            if self.watches.is_some() { namespaces.clone() } else { self.fewest_scopes(&kind, &namespaces).await };
        let listed = join_all(scopes.iter().map(|scope| self.find_in(&kind, scope.as_deref()))).await;
        let mut live = Live::new();
        for (scope, (objects, cache)) in scopes.iter().zip(listed) {
            for namespace in namespaces.iter().filter(|namespace| scope.is_none() || scope == *namespace) {
                let objects = objects.as_ref().map(|_| BTreeMap::new()).map_err(Clone::clone);
                live.insert((kind.clone(), namespace.clone()), Found { objects, cache: cache.clone() });
            }
            for object in objects.into_iter().flatten() {
                let Key { place, name } = Key::of(&object);
                if let Some(Found { objects: Ok(objects), .. }) = live.get_mut(&(kind.clone(), place.namespace)) {
                    objects.insert(name, Arc::new(object));
                }
            }
        }
        live
    }

    pub async fn fewest_scopes(&self, kind: &Kind, namespaces: &BTreeSet<Option<String>>) -> BTreeSet<Option<String>> {
        let everywhere = kind.endpoint(&self.applier.server, None);
        let may_list =
            async { !everywhere.list(&ListParams::default().limit(1)).await.is_err_and(|it| is_forbidden(&it)) };
        if namespaces.len() > MOST_NAMESPACES_APART && may_list.await { [None].into() } else { namespaces.clone() }
    }

    async fn find_in(&self, kind: &Kind, namespace: Option<&str>) -> (Result<Vec<Value>, String>, Option<Arc<Cache>>) {
        let (cache, health) = match &self.watches {
            Some(watches) => Some(watches.cache(self.applier, kind, namespace).await).unzip(),
            None => (None, None),
        };
        let objects = match (&cache, health) {
            (Some(cache), Some(Health::Connected)) => Ok(cache.of_set(&self.names.key)),
            // Without the watch, a drift would go unseen.
            (_, Some(Health::Forbidden(why))) => Err(why),
            _ => match list(&kind.endpoint(&self.applier.server, namespace), kind, &self.names.key).await {
                Ok((objects, _)) => Ok(objects),
                // Its definition is not installed yet, or no longer.
                Err(error) if is_not_found(&error) => Ok(Vec::new()),
                Err(error) => Err(explain(&error, &Value::Null)),
            },
        };
        (objects, cache)
    }
}
