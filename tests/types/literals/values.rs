use std::borrow::Cow;
use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crds::object;
use k8s_openapi::api::core::v1::Toleration;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity;
use serde_json::json;

use crate::*;

/// Each value in turn must give the field this JSON.
macro_rules! assert_gives {
    ($field:ident $key:literal = $json:tt: $([$($value:tt)*])*) => {
        $(assert_eq!(json!(object!(SampleSpecPatch { $field: $($value)* })), json!({ $key: $json }), "{}", stringify!($($value)*));)*
    };
}

#[test]
fn text_may_be_owned_borrowed_or_optional() {
    let (owned, optional) = ("a".to_owned(), Some("a".to_owned()));
    assert_gives!(zone "zone" = "a":
        ["a"] [r"a"] ['a'] [&owned] [&&owned] [owned.as_str()] [&owned.as_str()] [owned.clone()] [Cow::from("a")]
        [&optional] [optional.as_ref()] [optional.as_deref()] [optional.clone()] [Some("a")] [owned.to_lowercase().as_str()]
    );
    assert_gives!(since "since" = "a": ["a"] [&owned] [&optional] [crds::DateTime::from("a")] [&crds::DateTime::from("a")]);
}

#[test]
fn none_leaves_a_field_unset() {
    let spec = object!(SampleSpecPatch {
        zone: None,
        note: None::<&str>,
        small: &None::<i32>,
        mode: None::<&str>,
        anything: None::<String>,
        tags: &None::<Vec<String>>,
        toleration: None::<&SampleSpecToleration>,
        limits: None,
    });
    assert_eq!(json!(spec), json!({}));
}

#[test]
fn a_number_takes_the_type_of_its_field() {
    let (small, is_large) = (80_i32, true);
    assert_gives!(small "small" = 80: [80] [0x50] [small] [&small] [Some(small)] [&Some(small)] [80_u16] [40 * 2]);
    assert_gives!(large "large" = 80: [80] [small] [80_i64]);
    assert_gives!(large "large" = 5_000_000_000_i64: [5_000_000_000] [5 * 1_000_000_000] [if is_large { 5_000_000_000 } else { 0 }]);
    assert_gives!(large "large" = (i64::MIN): [-9223372036854775808]);
    assert_gives!(ratio "ratio" = 2: [2] [2.0] [small / 40]);
    assert_gives!(ratio "ratio" = (-0.5): [-0.5] [&-0.5] [Some(-0.5)]);
    assert_gives!(port "port" = 80: [80] [small] [&small] [&Some(small)]);
    assert_gives!(port "port" = 5_000_000_000_i64: [5_000_000_000]);
    assert_gives!(port "port" = "1Gi": ["1Gi"] [&"1Gi".to_owned()] [Quantity("1Gi".into())] [&Quantity("1Gi".into())]);
    assert_gives!(active "active" = true: [true] [&is_large] [small < 100] [small << 1 > 100]);
}

#[test]
fn an_enum_takes_a_listed_string_a_variant_or_any_text_that_is_computed() {
    let fast = SampleSpecMode::Fast;
    assert_gives!(mode "mode" = "Fast": ["Fast"] [Some("Fast")] [&fast] [&Some(fast.clone())] [fast.to_string()] [fast]);
    assert_gives!(mode "mode" = "Newer": ["Newer".into()] [&"Newer".to_owned()] [SampleSpecMode::Other("Newer".into())]);
    assert_eq!(object!(SampleSpecPatch { mode: "Slow" }).mode, Some(SampleSpecMode::Slow));
}

#[test]
fn a_struct_may_be_boxed_borrowed_a_resource_or_a_core_type() {
    let own = object!(SampleSpecToleration { key: "gpu" });
    let held = Some(Box::new(own.clone()));
    assert_gives!(toleration "toleration" = { "key": "gpu" }:
        [&own] [own.clone()] [Box::new(own.clone())] [&held] [held.as_deref()] [held.clone()] [Some(own.clone())]
        [Some({ key: "gpu" })] [object!(SampleSpecToleration { key: "gpu" })]
    );

    let resource = object!(SampleSpecGranularRef { name: "a" });
    assert_gives!(granular_ref "granularRef" = { "name": "a" }: [&resource] [Some(&resource)] [resource.clone().into()]);
    assert_eq!(object!(SampleSpecPorts { port: 1, target: Box::new(resource.clone()) }).target, resource);

    let core = Some(object!(Toleration { key: "gpu", operator: "Exists" }));
    let spec = object!(runners::v1::RunnerSpec { toleration: &core });
    assert_eq!(json!(spec), json!({ "toleration": core }));
}

#[test]
fn what_infers_for_a_setter_infers_here() -> Result<(), std::num::ParseIntError> {
    let spec = object!(SampleSpecPatch {
        zone: "a".into(),
        small: "7".parse()?,
        large: [1, 2].iter().sum(),
        tags: "a b".split(' ').map(String::from).collect(),
        gaps: Vec::new(),
        toleration: Default::default(),
    });
    assert_eq!(
        json!(spec),
        json!({ "zone": "a", "small": 7, "large": 3, "tags": ["a", "b"], "gaps": [], "toleration": {} })
    );
    Ok(())
}

#[test]
fn commas_and_braces_of_rust_stay_in_their_expression() {
    assert_gives!(limits "limits" = { "a": 1 }:
        [BTreeMap::<&str, i32>::from([("a", 1)])]
        [<BTreeMap<_, _> as From<[(&str, i32); 1]>>::from([("a", 1)])]
        [[("a", 1)].into_iter().collect::<BTreeMap<_, _>>()]
        [{ let one: i32 = 1; [("a", one)] }]
        [{ BTreeMap::<&str, i32>::from([("a", 1)]) }]
        ['found: { if json!(1) == 1 { break 'found [("a", 1)]; } [("a", 2)] }]
    );
    assert_gives!(tags "tags" = ["a", "a"]: [["a"; 2]] [["A", "A"].map(str::to_lowercase)]);
}

#[test]
fn each_expression_runs_once_in_the_order_written() {
    let mut order = Vec::new();
    let mut step = |number: i32| {
        order.push(number);
        number
    };
    let _ = object!(SampleSpecPatch {
        small: step(1),
        ..object!(SampleSpecPatch { large: step(2) }),
        limits: { (step(3).to_string()): step(4), ..[("a", step(5))], "b": step(6) },
        gaps: [step(7), ..[step(8), step(9)]],
        active: step(10) > 0,
    });
    assert_eq!(order, Vec::from_iter(1..=10));
}

#[test]
fn the_macro_takes_none_of_the_users_names() {
    let (object, fields, base, items, key, value) = (1, 2, 3, 4, "key", 5);
    let spec = object!(SampleSpecPatch { limits: { (key): value }, gaps: [object, fields, base, items], ..None });
    assert_eq!(json!(spec), json!({ "limits": { "key": 5 }, "gaps": [1, 2, 3, 4] }));
}

#[test]
fn a_value_may_await_and_return_early() {
    async fn spec(zone: Option<&str>) -> Option<SampleSpecPatch> {
        Some(
            object!(SampleSpecPatch { ports: [{ port: async { 80 }.await, target: { name: async { zone }.await? } }] }),
        )
    }

    fn run<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }

    assert_eq!(run(spec(None)), Poll::Ready(None));
    let expected = json!({ "ports": [{ "port": 80, "target": { "name": "a" } }] });
    assert_eq!(run(spec(Some("a"))).map(|spec| json!(spec)), Poll::Ready(expected));
}
