use k8s_openapi::api::core::v1::Toleration;
use serde_json::json;

#[test]
fn the_default_version_is_the_one_kubectl_prefers() {
    crds::crd_types!("tests/fixtures/versions.yaml");

    assert_eq!([Widget::VERSION, Gadget::VERSION], ["v1", "v1beta1"]);
    assert_eq!(Widget::VERSIONS, ["v2", "v1", "v1beta1", "v2alpha1"]);
    assert_eq!(WidgetList::KIND, "WidgetCollection");
    let across_kinds: GadgetBuyer = WidgetSpecOwner::new("me");
    assert_eq!(json!(Gadget::new("a").with_buyer(across_kinds))["buyer"], json!({ "name": "me" }));
}

#[test]
fn one_version_of_one_kind() {
    crds::crd_types!("tests/fixtures/versions.yaml", version = "v2", kinds = ["Widget"]);
    // This would clash if the other kind were there.
    struct Gadget;

    assert_eq!((Widget::API_VERSION, size_of_val(&Gadget)), ("example.com/v2", 0));
}

#[test]
fn versions_share_their_types_and_their_definition() {
    crds::crd_types!("tests/fixtures/versions.yaml", versions = all);

    let widget = v2::Widget::new("a", v1beta1::WidgetSpec::default());
    assert_eq!(json!(widget)["apiVersion"], "example.com/v2");
    let [mut first, mut second] = [v1::Widget::crd(), v2::Widget::crd()];
    assert_eq!([&first, &second].map(|it| &*it.spec.versions[0].name), ["v1", "v2"]);
    for crd in [&mut first, &mut second] {
        crd.spec.versions.sort_by_key(|version| version.name.clone());
    }
    assert_eq!(first, second);
    assert_eq!(v1beta1::Gadget::crd().spec.names.kind, "Gadget");
}

#[test]
fn a_folder_is_read_deeply_but_not_past_a_lock() {
    crds::crd_types!("$CARGO_MANIFEST_DIR/tests/fixtures/folder", "tests/fixtures/folder/outer.yml");

    assert_eq!([Outer::KIND, Inner::KIND], ["Outer", "Inner"]);
    assert_eq!(Outer::crd().spec.scope, "Cluster");
    let schemaless = json!({ "apiVersion": "example.com/v1", "kind": "Outer", "metadata": {}, "spec": { "a": 1 } });
    assert_eq!(json!(serde_json::from_value::<Outer>(schemaless.clone()).unwrap()), schemaless);
}

#[test]
fn a_renamed_type_gives_its_shape_the_name() {
    crds::crd_types!("tests/fixtures/versions.yaml", rename = { WidgetSpecOwner = Person, Widget = Thing });

    assert_eq!(format!("{:?}", GadgetBuyer::new("me")), r#"Person { name: "me" }"#);
    assert_eq!(json!(Thing::new("a", WidgetSpec::default().with_owner(Person::new("me"))))["kind"], "Widget");
}

mod replaced {
    crds::crd_types!(
        "tests/fixtures/mapping.yaml",
        versions = all,
        replace = {
            SampleSpecToleration = super::Toleration,
            SampleSpecTolerations = super::Toleration,
            SampleSpecZone = char,
        }
    );
}

#[test]
fn replaced_types_are_read_written_and_patched() {
    use replaced::v1::*;

    let toleration = Toleration { key: Some("gpu".into()), ..Default::default() };
    let spec = SampleSpec::new(true, 'n').with_toleration(toleration.clone()).with_tolerations([toleration]);
    let expected =
        json!({ "active": true, "zone": "n", "toleration": { "key": "gpu" }, "tolerations": [{ "key": "gpu" }] });
    assert_eq!(json!(spec), expected);
    assert_eq!(serde_json::from_value::<SampleSpec>(expected.clone()).unwrap(), spec);
    assert_eq!(json!(SamplePatch::from(Sample::new("a", spec)))["spec"], expected);

    let misfit = json!({ "zone": "north" });
    let error = serde_json::from_value::<SampleSpec>(misfit.clone()).unwrap_err();
    assert!(error.to_string().starts_with("zone: invalid value"), "{error}");
    assert_eq!(json!(serde_json::from_value::<SampleSpecPatch>(misfit.clone()).unwrap()), misfit);
}

#[test]
fn a_replacement_is_at_one_path_only() {
    crds::crd_types!("tests/fixtures/mapping.yaml", replace = { SampleSpecTolerations = Toleration });

    let spec = SampleSpecPatch::default().with_toleration(SampleSpecToleration::default().with_key("generated"));
    assert_eq!(
        json!(spec.with_tolerations([Toleration::default()])),
        json!({ "toleration": { "key": "generated" }, "tolerations": [{}] })
    );
}

#[test]
fn a_group_picks_one_of_two_kinds_of_one_name() {
    crds::crd_types!("tests/fixtures/folder", "tests/fixtures/bad/other-group.yaml", kinds = ["Outer.example.org"]);
    assert_eq!(Outer::GROUP, "example.org");
}

#[test]
fn a_spec_can_always_be_there_and_the_json_stays_exact() {
    crds::crd_types!("tests/fixtures/widget.yaml", "tests/fixtures/nullable.yaml", spec = always);

    fn round_trip<K: crds::CustomResource>(spec: Option<serde_json::Value>) -> K {
        let mut json = json!({"apiVersion": K::API_VERSION, "kind": K::KIND, "metadata": {}});
        spec.into_iter().for_each(|spec| json["spec"] = spec);
        let read: K = serde_json::from_value(json.clone()).unwrap();
        assert_eq!([json!(read), json!(K::Patch::from(read.clone()))], [json.clone(), json]);
        read
    }

    assert_eq!(round_trip::<Widget>(Some(json!({"size": 0}))).spec.size, 0);
    let mut widget = round_trip::<Widget>(None);
    widget.spec.size += 1;
    assert_eq!(json!(widget)["spec"], json!({"size": 1}));
    for spec in [None, Some(json!(null)), Some(json!({}))] {
        assert_eq!(round_trip::<Hollow>(spec).spec, HollowSpec::default());
    }
    assert_eq!(crds::object!(Hollow { metadata: { name: "a" } }).spec.note, None);
}
