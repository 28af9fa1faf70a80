//! An operator's children, as its watches have seen them.
//!
//! The watch that fills a cache also wakes the owner, and does so afterwards. So a pass that skips on an outdated cache is
//! always followed by another.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio::task::AbortHandle;

use super::follow::{Event, follow};
use super::identity::{Key, Place, version_of};
use super::kinds::{Kind, Scope};
use super::{Shared, lock, marks};

/// The controllers that are wired to an applier, by the group and kind that they reconcile.
#[derive(Default)]
pub(super) struct Caches(Mutex<HashMap<[String; 2], Weak<Watches>>>);

/// The watches for the controllers of one kind. They end with the last of those.
pub(super) struct Watches {
    owner_kind: [String; 2],
    controllers: Arc<Mutex<Vec<mpsc::UnboundedSender<Key>>>>,
    running: Mutex<HashMap<Scope, (Arc<Cache>, AbortHandle)>>,
}

/// One controller's share in the watches.
pub(super) struct Subscription {
    _watches: Arc<Watches>,
    pub woken: mpsc::UnboundedReceiver<Key>,
}

impl Caches {
    pub fn subscribe(&self, group: &str, kind: &str) -> Subscription {
        let (owner_kind, mut all) = ([group, kind].map(str::to_owned), lock(&self.0));
        let watches = all.get(&owner_kind).and_then(Weak::upgrade);
        let watches = watches.unwrap_or_else(|| {
            Arc::new(Watches { owner_kind, controllers: Arc::default(), running: Mutex::default() })
        });
        all.insert(watches.owner_kind.clone(), Arc::downgrade(&watches));
        let (wakes, woken) = mpsc::unbounded_channel();
        lock(&watches.controllers).push(wakes);
        Subscription { _watches: watches, woken }
    }

    pub fn for_owner(&self, owner: &Key) -> Option<Arc<Watches>> {
        lock(&self.0).get(&[owner.place.group.clone(), owner.place.kind.clone()])?.upgrade()
    }
}

impl Watches {
    /// The cache that covers this namespace. One watch serves the whole cluster, unless RBAC confines the operator.
    pub async fn cache(&self, applier: &Shared, kind: &Kind, namespace: Option<&str>) -> (Arc<Cache>, Health) {
        match self.started(applier, kind, None).await {
            (_, Health::Forbidden(_)) if namespace.is_some() => self.started(applier, kind, namespace).await,
            everywhere => everywhere,
        }
    }

    /// Where any cache has seen this set's label.
    pub fn places_of(&self, label: &str) -> BTreeSet<Place> {
        let mut places = BTreeSet::new();
        for (cache, _) in lock(&self.running).values() {
            places.extend(lock(&cache.objects).by_set.get(label).into_iter().flatten().map(|key| key.place.clone()));
        }
        places
    }

    async fn started(&self, applier: &Shared, kind: &Kind, namespace: Option<&str>) -> (Arc<Cache>, Health) {
        let start = || {
            let cache = Arc::new(Cache { objects: Mutex::default(), health: watch::Sender::new(Health::Starting) });
            let (filled, owner_kind, controllers) = (cache.clone(), self.owner_kind.clone(), self.controllers.clone());
            let tell = move |event| {
                let owners = filled.take_in(event).into_iter();
                owners
                    .filter(|it| [&it.place.group, &it.place.kind] == owner_kind.each_ref())
                    .for_each(|it| lock(&controllers).retain(|wakes| wakes.send(it.clone()).is_ok()));
            };
            let (endpoint, label) = (kind.endpoint(&applier.server, namespace), marks::watched_label(&applier.manager));
            (cache, tokio::spawn(follow(endpoint, kind.clone(), label, tell)).abort_handle())
        };
        let cache =
            lock(&self.running).entry((kind.clone(), namespace.map(str::to_owned))).or_insert_with(start).0.clone();
        let mut health = cache.health.subscribe();
        let health = health.wait_for(|it| *it != Health::Starting).await.map_or(Health::Broken, |it| it.clone());
        (cache, health)
    }
}

impl Drop for Watches {
    fn drop(&mut self) {
        lock(&self.running).values().for_each(|(_, task)| task.abort());
    }
}

#[derive(Clone, PartialEq)]
pub(super) enum Health {
    Starting,
    Connected,
    Broken,
    /// With the server's words, which name the verb.
    Forbidden(String),
}

pub(super) struct Cache {
    objects: Mutex<Objects>,
    health: watch::Sender<Health>,
}

#[derive(Default)]
struct Objects {
    by_key: HashMap<Key, Cached>,
    /// By the key of a set's label.
    by_set: HashMap<String, BTreeSet<Key>>,
    /// The version up to which the watch has told all.
    position: u128,
}

struct Cached {
    version: u128,
    sets: Vec<String>,
    owners: Vec<Key>,
    /// Text takes a tenth of the room of a tree.
    json: Arc<str>,
}

impl Cache {
    pub fn of_set(&self, label: &str) -> Vec<Value> {
        let objects = lock(&self.objects);
        let texts: Vec<_> =
            objects.by_set.get(label).into_iter().flatten().map(|key| objects.by_key[key].json.clone()).collect();
        drop(objects);
        texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect()
    }

    /// Takes the reply to a write, so that the next pass doesn't repeat it. If the watch is past it, the object may be gone.
    pub fn written(&self, object: &Value) {
        let mut objects = lock(&self.objects);
        if version_of(object) > objects.position {
            objects.put(object);
        }
    }

    /// After a set has deleted or released the object, so that the next pass doesn't repeat that.
    pub fn forget(&self, object: &Value, label: &str) {
        lock(&self.objects).leave_set(&Key::of(object), label);
    }

    /// Gives the owners to wake.
    fn take_in(&self, event: Event) -> BTreeSet<Key> {
        let (mut objects, mut owners) = (lock(&self.objects), BTreeSet::new());
        match event {
            Event::Connected => _ = self.health.send_replace(Health::Connected),
            Event::Broken(kube::Error::Api(status)) if status.code == 403 => {
                self.health.send_replace(Health::Forbidden(status.message));
            }
            Event::Broken(_) => _ = self.health.send_replace(Health::Broken),
            // What was deleted while the watch was broken gave no event, so every owner is woken.
            Event::Listed(items, version) => {
                for key in Vec::from_iter(objects.by_key.keys().cloned()) {
                    owners.extend(objects.remove_up_to(&key, version));
                }
                owners.extend(items.iter().flat_map(|object| objects.put(object)));
                objects.position = version;
                if *self.health.borrow() == Health::Starting {
                    owners.clear();
                }
            }
            Event::Changed(object) => {
                objects.position = version_of(&object);
                owners.extend(objects.put(&object));
            }
            Event::Deleted(object) => {
                objects.position = version_of(&object);
                owners.extend(objects.remove_up_to(&Key::of(&object), version_of(&object)));
            }
        }
        owners
    }
}

impl Objects {
    /// Gives its earlier and its present owners, unless it was known.
    fn put(&mut self, object: &Value) -> Vec<Key> {
        let (key, version) = (Key::of(object), version_of(object));
        if self.by_key.get(&key).is_some_and(|known| known.version >= version && version > 0) {
            return Vec::new();
        }
        let (earlier, owners) = (self.remove_up_to(&key, u128::MAX), marks::owners_of(object));
        let sets: Vec<_> = marks::set_labels(object).map(|(label, _)| label.clone()).collect();
        sets.iter().for_each(|label| _ = self.by_set.entry(label.clone()).or_default().insert(key.clone()));
        let woken = [earlier, owners.clone()].concat();
        self.by_key.insert(key, Cached { version, sets, owners, json: object.to_string().into() });
        woken
    }

    /// Removes it unless it is newer than `version`, and gives its owners.
    fn remove_up_to(&mut self, key: &Key, version: u128) -> Vec<Key> {
        let is_old = self.by_key.get(key).is_some_and(|known| known.version <= version);
        let Some(removed) = is_old.then(|| self.by_key.remove(key)).flatten() else { return Vec::new() };
        removed.sets.iter().for_each(|label| self.leave_set(key, label));
        removed.owners
    }

    fn leave_set(&mut self, key: &Key, label: &str) {
        if self.by_set.get_mut(label).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
            self.by_set.remove(label);
        }
    }
}
