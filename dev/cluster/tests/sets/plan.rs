//! What a plan says, and what nothing says of a Secret.

use super::*;
use crate::conditions::Kettle;

#[tokio::test]
async fn it_lists_each_change_and_writes_nothing() {
    let bench = Bench::new("set-plan").await;
    let before = bench.set().with(deployment("web", "shop:1")).with(settings("same", "1")).with(settings("old", "1"));
    bench.applier.apply(&before).await.unwrap();
    bench.tap.take_writes();
    let web = deployment("web", "shop:2").with_label("example.test/tier", "gold");
    let after = bench.set().with(web).with(settings("same", "1")).with(settings("new", "1"));
    let plan = bench.applier.plan(&after).await.unwrap();
    let expected = r#"to update  Deployment set-plan/web
             metadata.labels["example.test/tier"]: (none) → "gold"
             spec.template.spec.containers[name=app].image: "shop:1" → "shop:2"
to create  ConfigMap set-plan/new
to delete  ConfigMap set-plan/old
1 to update, 1 unchanged, 1 to create, 1 to delete"#;
    assert_eq!((plan.to_string(), bench.tap.take_writes()), (expected.to_owned(), vec![]));
    let image = json!({"path": "spec.template.spec.containers[name=app].image", "before": "shop:1", "after": "shop:2"});
    assert_eq!(json!(plan)["outcomes"][0]["fields"][1], image);

    let report = bench.applier.apply(&after).await.unwrap();
    assert_eq!((changes(&report), &report.outcomes[0].fields), (changes(&plan), &plan.outcomes[0].fields));
}

#[tokio::test]
async fn it_shows_a_field_that_only_the_sets_new_definition_has() {
    let bench = Bench::new("set-upgrade").await;
    let set = |key: &str| {
        let mut definition = json!(Kettle::crd().named("kettles.upgraded.example.test"));
        definition["spec"]["group"] = "upgraded.example.test".into();
        definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"][key] =
            json!({"type": "integer"});
        let kettle = format!(
            "{{apiVersion: upgraded.example.test/v1, kind: Kettle, metadata: {{name: k}}, spec: {{{key}: 1}}}}"
        );
        bench.set().with(dynamic(&kettle)).with(from_value::<DynamicObject>(definition).unwrap())
    };
    bench.applier.apply(&set("size")).await.unwrap();
    assert!(bench.applier.plan(&set("litres")).await.unwrap().to_string().contains("spec.litres: (none) → 1"));
    assert!(bench.applier.apply(&set("litres")).await.unwrap().to_string().contains("spec.litres: (none) → 1"));
}

#[tokio::test]
async fn no_text_holds_the_value_of_a_secret() {
    let bench = Bench::new("set-hidden").await;
    let set = |rest: &str| {
        bench.set().with(dynamic(&format!("{{apiVersion: v1, kind: Secret, metadata: {{name: s}}, {rest}}}")))
    };
    let mut texts = Vec::new();
    for rest in [
        "stringData: {a: hunter2, b: hunter2}",
        "stringData: {a: hunter22, c: hunter2}",
        "data: {a: hunter2!}",
        "stringData: {a: 7355608}",
        "stringData: hunter2",
    ] {
        for result in [bench.applier.plan(&set(rest)).await, bench.applier.apply(&set(rest)).await] {
            let report = result.unwrap_or_else(|failure| failure.report);
            texts.push(format!("{report} {report:?} {} {:?}", json!(report), set(rest)));
        }
    }
    assert!(texts[2].contains(r#"data.a: "(hidden 1)" → "(hidden 2)""#) && texts[4].contains("withheld"), "{texts:#?}");
    for text in texts {
        assert!(["hunter2", "aHVudGVy", "7355608"].iter().all(|value| !text.contains(value)), "{text}");
    }
}
