//! Feature `kube`: makes a cluster hold a set of objects.

mod belonging;
mod cache;
mod changes;
mod desired;
mod deviations;
mod equivalence;
mod follow;
mod identity;
mod kinds;
mod live;
mod marks;
mod member;
mod pass;
mod prune;
mod record;
mod report;
mod secrets;
mod set_owner;
mod status;
mod wait;
mod wake;
mod write;

use std::fmt::{self, Debug};
use std::hash::Hash;
use std::sync::Arc;
use std::time::Duration;

use kube::runtime::Controller;
use kube::{Client, Resource};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use self::cache::Caches;
pub use self::changes::FieldChange;
pub use self::desired::Desired;
pub use self::deviations::is_skipped;
use self::kinds::Kinds;
use self::pass::{Goal, Pass};
pub use self::report::{Change, Failure, Outcome, Report};
use self::status::StatusWrites;
use crate::writes::endpoint::Endpoint;

const MOST_REQUESTS_IN_FLIGHT: usize = 16;
/// Enough to keep those in flight. A controller starts all its reconciles at once. If they all shared the requests, each would
/// end late, hold its memory until then, and be woken again and again, which costs kube's scheduler quadratic time.
const MOST_PASSES_AT_ONCE: usize = 2 * MOST_REQUESTS_IN_FLIGHT;

/// Makes a cluster hold what a [`Desired`] says, with no needless write.
///
/// Make one for the process, and clone it where you need it. [The manual](crate::manual::sets) describes how it skips,
/// what it deletes, and which RBAC verbs it needs.
///
/// This reconciler is `Ready` when all its children are. It needs its finalizer only to release what it has patched, or to
/// delete its children before their owner is gone.
///
/// ```no_run
/// use std::sync::Arc;
///
/// use crds::{Applier, Desired, Failure};
/// use kube::runtime::controller::Action;
/// use kube::runtime::finalizer::{Error, Event, finalizer};
///
/// crds::crd_types!("crds/gateway/listenerset.yaml");
/// # fn children(set: &ListenerSet) -> Desired { Desired::owned_by(set) }
///
/// async fn reconcile(set: Arc<ListenerSet>, api: &kube::Api<ListenerSet>, applier: &Applier) -> Result<Action, Error<Failure>> {
///     finalizer(api, "example.com/children", set, |event| async {
///         match event {
///             Event::Apply(set) => {
///                 let result = applier.apply(&children(&set)).await;
///                 let report = result.as_ref().unwrap_or_else(|failure| &failure.report);
///                 let status = ListenerSetPatch::default().with_condition(&set, report.readiness().into());
///                 applier.apply_status(&set, &status).await?;
///                 result?
///             }
///             Event::Cleanup(set) => applier.delete(&Desired::owned_by(&set)).await?,
///         };
///         Ok(Action::await_change())
///     })
///     .await
/// }
/// ```
#[derive(Clone)]
pub struct Applier(Arc<Shared>);

struct Shared {
    server: Endpoint,
    manager: String,
    kinds: Kinds,
    caches: Caches,
    status_writes: StatusWrites,
    pass_turns: Semaphore,
}

impl Applier {
    /// `manager` is the name under which the server records the fields that this program owns. Keep it the same from one
    /// release of the program to the next.
    pub fn new(client: Client, manager: impl Into<String>) -> Self {
        let (server, manager) = (Endpoint::root(client, MOST_REQUESTS_IN_FLIGHT), manager.into());
        let (kinds, caches, status_writes) = Default::default();
        let pass_turns = Semaphore::new(MOST_PASSES_AT_ONCE);
        Self(Arc::new(Shared { server, manager, kinds, caches, status_writes, pass_turns }))
    }

    /// Creates and changes the members that need it, and then deletes or releases what the set no longer holds.
    ///
    /// # Errors
    ///
    /// If any member fails. The others are still applied, but nothing is deleted. A named set with no members is refused.
    pub async fn apply(&self, desired: &Desired) -> Result<Report, Failure> {
        Pass::new(&self.0, desired, Goal::Apply).run().await
    }

    /// What [`apply`](Self::apply) would do, by the server's dry run. It writes nothing.
    pub async fn plan(&self, desired: &Desired) -> Result<Report, Failure> {
        Pass::new(&self.0, desired, Goal::Plan).run().await
    }

    /// Empties the set, whatever members `desired` has. What is to be kept stays.
    pub async fn delete(&self, desired: &Desired) -> Result<Report, Failure> {
        Pass::new(&self.0, desired, Goal::Delete).run().await
    }

    /// Watches the members of a set that was applied, until all are [ready](crate::readiness).
    ///
    /// # Errors
    ///
    /// As soon as a member has failed, or at the timeout. The error says what is pending, and why.
    pub async fn wait(&self, desired: &Desired, timeout: Duration) -> Result<Report, Failure> {
        self.wait_with(desired, timeout, |_| {}).await
    }

    /// Like [`wait`](Self::wait), and calls `progress` whenever the readiness of a member changes.
    pub async fn wait_with(
        &self,
        desired: &Desired,
        timeout: Duration,
        mut progress: impl FnMut(&Outcome) + Send,
    ) -> Result<Report, Failure> {
        wait::wait(&Pass::new(&self.0, desired, Goal::Plan), timeout, &mut progress).await
    }

    /// Applies the status of `patch` to `live`, unless `live` shows that this would change nothing. It tells whether it
    /// wrote. The patch is a Patch or a whole object of the same kind, and needs no name.
    ///
    /// It forces, and keeps other controllers' conditions.
    pub async fn apply_status(
        &self,
        live: &(impl Serialize + Sync),
        patch: &(impl Serialize + Sync),
    ) -> Result<bool, Failure> {
        status::apply_status(&self.0, live, patch).await
    }

    /// Has `controller` reconcile an object whenever a member of its [`Desired::owned_by`] changes, whatever the member's
    /// kind. It takes the place of all calls of `owns`. While the controller lives, a pass in which nothing has changed
    /// sends no request at all.
    pub fn watch<K>(&self, controller: Controller<K>) -> Controller<K>
    where
        K: Resource<DynamicType: Clone + Debug + Default + Eq + Hash> + Clone + Debug + DeserializeOwned,
        K: Send + Sync + 'static,
    {
        let kind = K::DynamicType::default();
        wake::wake_on(controller, self.0.caches.subscribe(&K::group(&kind), &K::kind(&kind)))
    }
}

impl Debug for Applier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Applier").field("manager", &self.0.manager).finish_non_exhaustive()
    }
}

/// No panic can leave what these locks guard half changed.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
