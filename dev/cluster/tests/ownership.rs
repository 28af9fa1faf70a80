//! Two teams share one ListenerSet.

use crds::ConditionPatch;
use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use crds_types::gateway::v1::*;
use kube::Api;
use kube::api::PatchParams;

type Listener = ListenerSetSpecListenersPatch;

fn empty() -> ListenerSetPatch {
    ListenerSetPatch::new("shop").in_namespace("default")
}

fn listening(listener: Listener) -> ListenerSetPatch {
    empty().with_spec(ListenerSetSpecPatch::default().with_listeners([listener]))
}

fn http(name: &str, port: i32) -> Listener {
    Listener::new(name).with_port(port).with_protocol("HTTP")
}

/// `web` owns the parent and one listener, and `api` another listener.
async fn shared_set() -> (Cluster, Api<ListenerSet>, [ListenerSetPatch; 2]) {
    let cluster = Cluster::with([ListenerSet::crd()]).await;
    let sets = Api::<ListenerSet>::default_namespaced(cluster.client.clone());
    let spec = ListenerSetSpecPatch::default()
        .with_parent_ref(ListenerSetSpecParentRefPatch::default().with_name("edge"))
        .with_listeners([http("web", 80)]);
    let web = empty().with_spec(spec).with_label("web", "yes");
    let api = listening(http("api", 8080).with_hostname("api.example.com"));
    sets.apply(&web, &PatchParams::apply("web")).await.unwrap();
    sets.apply(&api, &PatchParams::apply("api")).await.unwrap();
    (cluster, sets, [web, api])
}

fn ports(set: &ListenerSet) -> Vec<(&str, i32)> {
    set.spec.listeners.iter().map(|listener| (listener.name.as_str(), listener.port)).collect()
}

#[tokio::test]
async fn managers_keep_their_own_listeners_and_release_what_they_drop() {
    let (_cluster, sets, [web, api]) = shared_set().await;
    let set = sets.apply(&web, &PatchParams::apply("web")).await.unwrap();
    assert_eq!(ports(&set), [("web", 80), ("api", 8080)]);
    assert_eq!(
        [set.extract("web").unwrap().without_preconditions(), set.extract("api").unwrap().without_preconditions()],
        [web.clone(), api]
    );

    let without_hostname = listening(http("api", 8080));
    let set = sets.apply(&without_hostname, &PatchParams::apply("api")).await.unwrap();
    assert_eq!(set.spec.listeners[1].hostname, None);
    assert_eq!(set.extract("api").unwrap().without_preconditions(), without_hostname);

    let set = sets.apply(&empty(), &PatchParams::apply("api")).await.unwrap();
    assert_eq!(ports(&set), [("web", 80)]);
    assert_eq!(
        [set.extract("web").unwrap().without_preconditions(), set.extract("api").unwrap().without_preconditions()],
        [web, empty()]
    );
    assert!(set.metadata.managed_fields.iter().flatten().all(|entry| entry.manager.as_deref() == Some("web")));
}

#[tokio::test]
async fn a_conflict_names_its_field_and_force_takes_it() {
    let (_cluster, sets, _) = shared_set().await;
    let port = listening(Listener::new("api").with_port(9090));
    let conflict = refusal(sets.apply(&port, &PatchParams::apply("ops")).await);
    assert!(conflict.is_conflict());
    assert_eq!(conflict.details.unwrap().causes[0].field, r#".spec.listeners[name="api"].port"#);

    let set = sets.apply(&port, &PatchParams::apply("ops").force()).await.unwrap();
    assert_eq!(ports(&set), [("web", 80), ("api", 9090)]);
    assert_eq!(set.extract("ops").unwrap().without_preconditions(), port);
    let rest = Listener::new("api").with_protocol("HTTP").with_hostname("api.example.com");
    assert_eq!(set.extract("api").unwrap().without_preconditions(), listening(rest));
}

#[tokio::test]
async fn status_has_its_own_owners_and_no_place_in_a_desired_state() {
    let (_cluster, sets, [web, _]) = shared_set().await;
    let reporting = |r#type| {
        let condition = ConditionPatch::new(r#type).with_status(true.into()).with_reason("Fine").with_message("");
        let condition = condition.with_last_transition_time("2026-01-02T03:04:05Z").with_observed_generation(2);
        empty().with_status(ListenerSetStatusPatch::default().with_conditions([condition]))
    };
    sets.apply_status(&reporting("Audited"), &PatchParams::apply("auditor")).await.unwrap();
    let set = sets.apply_status(&reporting("Ready"), &PatchParams::apply("web")).await.unwrap();
    assert!(set.condition("Audited").is_some_and(|audited| audited.is_true() && audited.is_current()));
    assert_eq!(set.extract_status("auditor").unwrap().without_preconditions(), reporting("Audited"));
    assert_eq!(set.extract_status("web").unwrap().without_preconditions(), reporting("Ready"));
    assert_eq!(
        [set.extract("web").unwrap().without_preconditions(), set.extract("auditor").unwrap().without_preconditions()],
        [web, empty()]
    );

    for erasing in [set.clone().into(), empty()] {
        let error = sets.apply_status(&erasing, &PatchParams::apply("web")).await.unwrap_err();
        assert!(error.to_string().contains("has no status"), "{error}");
    }

    let adopted = sets.apply(&set.clone().into(), &PatchParams::apply("backup")).await.unwrap();
    assert_eq!((&adopted.spec, &adopted.status), (&set.spec, &set.status));
    assert_eq!(
        adopted.extract("backup").unwrap().without_preconditions(),
        ListenerSetPatch::from(set).without_preconditions()
    );

    let released = sets.release_status("shop", &PatchParams::apply("web")).await.unwrap();
    assert!(released.condition("Ready").is_none() && released.condition("Audited").is_some());
}
