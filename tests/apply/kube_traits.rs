use crds::k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta;
use crds::serde_json::json;
use kube::CustomResourceExt;
use kube::core::object::{HasSpec, HasStatus};
use kube::core::{DynamicObject, ObjectList};

use crate::{Gadget, GadgetList, GadgetSpec, GadgetStatus, live, older};

fn gadget() -> Gadget {
    live(json!({"spec": {"size": 2, "note": null, "newer": [1]}, "extra": true}), [])
}

#[test]
fn the_definition_has_the_types_own_version_first() {
    let versions = <Gadget as CustomResourceExt>::crd().spec.versions;
    assert_eq!(versions, Gadget::crd().spec.versions);
    assert_eq!(versions[0].name, "v1");
    assert_eq!((Gadget::crd_name(), Gadget::shortnames()), ("gadgets.example.com", &["gad"][..]));
    let resource = Gadget::api_resource();
    assert_eq!([resource.api_version, resource.kind, resource.plural], ["example.com/v1", "Gadget", "gadgets"]);
}

#[test]
fn spec_and_status_are_reachable_generically() {
    let mut gadget = gadget();
    *gadget.spec_mut() = Some(GadgetSpec::default().with_size(3));
    *gadget.status_mut() = Some(GadgetStatus::default().with_phase("Up"));
    assert_eq!(gadget.spec().as_ref().unwrap().size, Some(3));
    assert_eq!(gadget.status().unwrap().phase.as_deref(), Some("Up"));
    assert_eq!(older::Gadget::default().spec(), &older::GadgetSpec::default());
}

#[test]
fn lists_convert_both_ways() {
    let list =
        GadgetList::new([gadget()]).with_metadata(ListMeta { continue_: Some("next".into()), ..ListMeta::default() });
    let theirs = ObjectList::from(list.clone());
    assert_eq!(json!(theirs), json!(list));
    assert_eq!(GadgetList::from(theirs), list);
}

#[test]
fn dynamic_objects_convert_both_ways_if_the_kind_is_right() {
    let mut dynamic = DynamicObject::try_from(gadget()).unwrap();
    assert_eq!(json!(dynamic), json!(gadget()));
    assert_eq!(Gadget::try_from(dynamic.clone()).unwrap(), gadget());
    assert_eq!(Gadget::try_from(DynamicObject::new("a", &Gadget::api_resource())).unwrap().metadata.name.unwrap(), "a");

    dynamic.types.as_mut().unwrap().kind = "Widget".to_owned();
    assert!(Gadget::try_from(dynamic).unwrap_err().to_string().contains("Widget"));
}

#[test]
fn wrong_writes_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/apply/refused/*.rs");
}

#[test]
fn a_label_selector_becomes_kubes() {
    let tier = crds::LabelSelectorRequirement::new("tier", "In").with_values(["gold"]);
    let mut selector =
        crds::LabelSelector::default().with_match_labels([("app", "shop")]).with_match_expressions([tier]);
    assert_eq!(kube::core::Selector::try_from(&selector).unwrap().to_string(), "app=shop,tier in (gold)");
    selector.unknown_fields.insert("matchLables".into(), "x".into());
    assert!(kube::core::Selector::try_from(selector).unwrap_err().to_string().contains("matchLables"));
}
