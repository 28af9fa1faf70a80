use crds::jiff::Timestamp;
use crds::{Condition, ConditionStatus, DateTime, IntOrString};
use k8s_openapi::api::core::v1::{ServicePort, Toleration};
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use k8s_openapi::apimachinery::pkg::apis::meta::v1 as meta;
use k8s_openapi::apimachinery::pkg::util::intstr;
use serde_json::json;

use crate::*;

#[test]
fn int_or_string_converts_where_it_fits() {
    assert_eq!(IntOrString::from(intstr::IntOrString::Int(80)), IntOrString::Int(80));
    assert_eq!(IntOrString::from("http").try_into(), Ok(intstr::IntOrString::String("http".into())));
    assert!(intstr::IntOrString::try_from(IntOrString::Int(1 << 31)).is_err());
    assert_eq!(Quantity::from(IntOrString::Int(2)), Quantity("2".into()));
    assert_eq!(IntOrString::from(Quantity("1Gi".into())).as_str(), Some("1Gi"));
}

#[test]
fn date_time_converts_to_the_instant() {
    let instant: Timestamp = "2030-01-01T00:00:00.5Z".parse().unwrap();
    assert_eq!(Timestamp::try_from(DateTime::from("2030-01-01t01:00:00.5+01:00")).unwrap(), instant);
    assert_eq!(DateTime::from(meta::Time(instant)).as_str(), "2030-01-01T00:00:00.5Z");
    assert!(meta::Time::try_from(DateTime::default()).is_err());
    assert_eq!(DateTime::now().to_timestamp().unwrap().subsec_nanosecond(), 0);
}

#[test]
fn conditions_are_kubernetes_own() {
    let ours: ListenerSetStatusConditions =
        Condition::new("2030-01-01T00:00:00Z", "fine", "Ok", ConditionStatus::True, "Ready")
            .with_observed_generation(2);
    let theirs = meta::Condition::try_from(ours.clone()).unwrap();
    assert_eq!(json!(theirs), json!(ours));
    assert_eq!(Condition::from(theirs.clone()), ours);
    assert_eq!(json!(ListenerSetStatusConditionsPatch::from(theirs)), json!(ours));
}

#[test]
fn label_selectors_are_kubernetes_own() {
    let ours = ListenerSetSpecListenersAllowedRoutesNamespacesSelector::default()
        .with_match_labels([("a", "b")])
        .with_match_expressions([crds::LabelSelectorRequirement::new("c", "In").with_values(["d"])]);
    let theirs = meta::LabelSelector::from(ours.clone());
    assert_eq!(json!(theirs), json!(ours));
    assert_eq!(crds::LabelSelector::from(theirs), ours);
}

#[test]
fn look_alikes_convert_without_loss_or_not_at_all() {
    let mut ours = SampleSpecToleration::default().with_key("gpu").with_toleration_seconds(5);
    let theirs: Toleration = crds::convert(&ours).unwrap();
    assert_eq!(theirs, Toleration { key: Some("gpu".into()), toleration_seconds: Some(5), ..Default::default() });
    assert_eq!(crds::convert::<SampleSpecToleration>(&theirs).unwrap(), ours);

    ours.unknown_fields.insert("future".into(), json!({ "a": 1 }));
    let error = crds::convert::<Vec<Toleration>>(&[ours]).unwrap_err();
    assert_eq!(error.to_string(), "[0].future: the target type has no such field");
}

#[test]
fn a_condition_is_current_only_on_evidence() {
    let condition = SampleStatusConditions::default().with_type("Ready").with_status("True");
    let mut sample = Sample::default().with_status(SampleStatus::default().with_conditions([condition]));
    sample.metadata.generation = Some(2);
    assert_eq!(sample.condition("Missing"), None);
    assert!(sample.condition("Ready").is_some_and(|ready| ready.is_true() && !ready.is_current()));

    for (observed, is_current) in [(1, false), (2, true)] {
        sample.status.as_mut().unwrap().observed_generation = Some(observed);
        assert_eq!(sample.condition("Ready").unwrap().is_current(), is_current);
    }
}

fn refusal<T: serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug>(value: serde_json::Value) -> String {
    crds::convert::<T>(&value).unwrap_err().to_string()
}

#[test]
fn a_field_that_the_server_would_prune_is_lost() {
    let port = ServicePort { port: 80, ..Default::default() };
    assert_eq!(refusal::<SampleSpecToleration>(json!(port)), "port: the target type has no such field");
    assert!(refusal::<Vec<SampleSpecPatch>>(json!([{"toleration": {"port": 1}}])).starts_with("[0].toleration.port: "));
    assert!(refusal::<WidgetPatch>(json!({"metadata": {"lables": {}}})).starts_with("metadata.lables: "));
    assert!(refusal::<Sieve>(json!({"bare": {"a": 1}})).starts_with("bare.a: "));
    assert!(refusal::<Sieve>(json!({"bares": [{}, {"a": 1}]})).starts_with("bares[1].a: "));

    let kept = json!({"open": {"other": 1}, "bare": {}, "opens": [{"a": 1}], "template": {"metadata": {"name": "a"}}});
    let sieve: Sieve = crds::convert(&kept).unwrap();
    let sieve = sieve.with_bare([("a", 1)]).with_bares([[("b".to_owned(), json!(2))].into()]);
    assert_eq!(json!(sieve)["bare"], json!({"a": 1}));
    assert_eq!(crds::UnknownFieldPaths::unknown_field_paths(&sieve), ["bare.a", "bares[0].b", "open.other"]);
}

#[test]
fn a_null_that_the_target_has_no_field_for_is_left_out() {
    let derived = json!({"metadata": {"newer": null}, "spec": {"size": 1, "extra": null}});
    let patch: WidgetPatch = crds::convert(&derived).unwrap();
    assert_eq!((json!(patch)["metadata"].take(), json!(patch.spec)), (json!({}), json!({"size": 1})));
}

#[test]
fn a_changed_value_is_refused_and_a_respelled_one_is_not() {
    #[derive(Debug, serde::Serialize, serde::Deserialize)]
    enum Closed {
        Known,
        #[serde(other)]
        Unknown,
    }

    let changed = ": the target type cannot hold this value";
    assert_eq!(refusal::<Vec<f64>>(json!([1, 9007199254740993u64])), format!("[1]{changed}"));
    assert_eq!(refusal::<Vec<Closed>>(json!(["Known", "Newer"])), format!("[1]{changed}"));
    assert_eq!(refusal::<[meta::Time; 1]>(json!(["2030-01-01T00:00:00.5Z"])), format!("[0]{changed}"));
    assert_eq!(refusal::<WidgetSpecPatch>(json!({"size": 3_000_000_000u32})), format!("size{changed}"));
    assert!(refusal::<std::collections::BTreeSet<u8>>(json!([1, 1])).contains("cannot hold"));

    let respelled = crds::convert::<(Quantity, f64, meta::Time)>(&json!([1, 2, "2030-01-01T01:00:00+01:00"])).unwrap();
    assert_eq!(json!(respelled), json!(["1", 2.0, "2030-01-01T00:00:00Z"]));
}

#[test]
fn one_version_converts_into_another_where_the_server_would_only_rename_it() {
    use crate::runners::{v1, v1alpha1, v1beta1};

    let beta = v1beta1::Runner::new("a", v1beta1::RunnerSpec::default().with_key(v1beta1::RunnerSpecKey::new("k")));
    let stable: v1::Runner = crds::convert(&beta).unwrap();
    assert_eq!((json!(stable)["apiVersion"].take(), &stable.spec), (json!("example.com/v1"), &beta.spec));
    assert_eq!(crds::convert::<v1::RunnerList>(&v1beta1::RunnerList::new([beta.clone()])).unwrap().items, [stable]);
    assert!(serde_json::from_value::<v1::Runner>(json!(beta)).is_err());
    assert!(refusal::<v1::Runner>(json!(v1alpha1::Runner::default())).contains("by webhook"));
    assert!(refusal::<v1::Runner>(json!(Widget::default())).starts_with("kind: "));
}

#[test]
fn without_a_webhook_only_a_field_that_the_other_version_lacks_is_refused() {
    mod pools {
        crds::crd_types!("tests/fixtures/pool.yaml", versions = all);
    }

    let stable = pools::v1::Pool::new("a", pools::v1::PoolSpec::new(2, "east"));
    assert_eq!(refusal::<pools::v1beta1::Pool>(json!(stable)), "spec.zone: the target type has no such field");
    let patch = pools::v1::PoolPatch::new("a").with_spec(pools::v1::PoolSpecPatch::default().with_size(2));
    assert_eq!(crds::convert::<pools::v1beta1::Pool>(&patch).unwrap().spec_or_default().size, 2);
}

#[test]
fn nested_types_convert_into_their_patch() {
    let spec = SampleSpec::new(true, "north").with_granular_ref(SampleSpecGranularRef::new("a"));
    assert_eq!(json!(SampleSpecPatch::from(spec.clone())), json!(spec));
    assert_eq!(SampleSpecGranularRefPatch::from(SampleSpecGranularRef::new("a")).name.as_deref(), Some("a"));
    let status = WidgetStatus::new(true, 2);
    assert_eq!(json!(WidgetPatch::new("a").with_status(status.clone().into()).status), json!(status));
}

#[test]
fn an_optional_spec_reads_as_an_empty_one() {
    assert_eq!(Widget::default().spec_or_default(), &WidgetSpec::default());
    assert_eq!(Widget::new("a", WidgetSpec::new(3)).spec_or_default().size, 3);
}
