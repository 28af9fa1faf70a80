//! `Eq`, `Hash` and `Ord`, and the user's own derives.

use std::collections::{BTreeSet, HashSet};

use crds::{Condition, DateTime, IntOrString, LabelSelector};

use crate::*;

#[test]
fn enums_and_ready_made_types_are_always_keys() {
    fn distinct<T: Clone + Ord + std::hash::Hash>(values: [T; 3]) -> [usize; 2] {
        [BTreeSet::from(values.clone()).len(), HashSet::from(values).len()]
    }

    assert_eq!(distinct([SampleSpecMode::Fast, SampleSpecMode::Other("Fast".into()), "Slow".parse().unwrap()]), [2; 2]);
    assert!(SampleSpecMode::Other("A".into()) < SampleSpecMode::Fast);
    assert_eq!(distinct(["a", "a", "b"].map(DateTime::from)), [2; 2]);
    assert_eq!(distinct([IntOrString::from(1), 1.into(), "1".into()]), [2; 2]);
    assert_eq!(distinct(["a", "a", "b"].map(|it| Condition::default().with_type(it))), [2; 2]);
    assert_eq!(distinct(["a", "a", "b"].map(|it| LabelSelector::default().with_match_labels([(it, it)]))), [2; 2]);
}

#[cfg(feature = "ord")]
#[test]
fn order_and_hash_agree_with_equality() {
    use std::hash::{BuildHasher, RandomState};

    let (mut widgets, hasher) = (crate::equality::widgets(), RandomState::new());
    let ratios = [f64::NAN, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.5, -1.0, 1e300];
    widgets.extend(ratios.map(|ratio| Widget::new("a", WidgetSpec::new(1).with_ratio(ratio))));
    widgets.sort();
    for (index, widget) in widgets.iter().enumerate() {
        for earlier in &widgets[..=index] {
            assert_eq!((earlier.cmp(widget), earlier == widget), (widget.cmp(earlier).reverse(), earlier >= widget));
            assert_eq!(
                hasher.hash_one(earlier) == hasher.hash_one(widget),
                earlier == widget,
                "{earlier:?}\n{widget:?}"
            );
        }
    }
}

#[cfg(feature = "ord")]
#[test]
fn structs_are_ordered_by_their_keys_with_unset_fields_first() {
    let parent = ListenerSetSpecParentRef::new;
    let sorted = [parent("a"), parent("a").with_namespace("x"), parent("b"), parent("a").with_kind("Gateway")];
    assert!(sorted.is_sorted_by(|one, next| one < next));

    // A struct whose unknown fields were touched is compared in another way.
    for (index, mut touched) in sorted.iter().cloned().enumerate() {
        touched.unknown_fields.clear();
        assert_eq!(sorted.each_ref().map(|other| touched.cmp(other)), [0, 1, 2, 3].map(|other| index.cmp(&other)));
    }
}

#[cfg(feature = "ord")]
#[test]
fn typed_fields_of_every_sort_are_ordered_and_hashed_as_their_json() {
    use std::hash::{BuildHasher, RandomState};

    use serde_json::{Map, Value, from_value, json};

    let choices = json!({
        "at": ["2026-01-02T03:04:05Z", "2025-01-02T03:04:05Z"],
        "big": [-1, 10],
        "color": ["red", "green", "blue"],
        "free": [false, 1, "", [], [[]], {}, {"a": []}],
        "port": [10, 9, "9"],
        "ports": [[], [{"port": 1}], [{"port": 1}, {"port": 1}], [{"port": 1, "name": "a"}]],
        "ratio": [0.5, 1],
        "ref": [{}, {"name": "a"}, {"namespace": "a"}],
        "size": [0, 1],
        "tags": [{}, {"a": "b"}, {"b": "a"}, {"ab": ""}],
    });
    let choices: std::collections::BTreeMap<String, Vec<Value>> = from_value(choices).unwrap();
    let (mut random, hasher) = (fastrand::Rng::with_seed(1), RandomState::new());
    let typed_and_untyped = |_| {
        let mut fields = Map::new();
        for (key, values) in &choices {
            if random.u8(..4) == 0 {
                fields.insert(key.clone(), random.choice(values).unwrap().clone());
            }
        }
        let mut untyped = WidgetSpecPatch::default();
        untyped.unknown_fields.extend(fields.clone());
        (from_value::<WidgetSpecPatch>(fields.into()).unwrap(), untyped)
    };
    let specs: Vec<_> = (0..300).map(typed_and_untyped).collect();
    for (one, one_untyped) in &specs {
        for (other, other_untyped) in &specs {
            let order = one_untyped.cmp(other_untyped);
            assert_eq!([one.cmp(other), one.cmp(other_untyped)], [order; 2], "{one:?}\n{other:?}");
            assert_eq!(hasher.hash_one(one) == hasher.hash_one(other_untyped), order.is_eq(), "{one:?}\n{other:?}");
        }
    }
}

mod derived {
    use crds_test_derive::Named;

    pub trait Name {
        const NAME: &str;
    }

    pub mod all {
        crds::crd_types!(
            "tests/fixtures/widget.yaml",
            derive = [super::Named],
            derive = { WidgetSpec = [super::Named] }
        );
    }

    crds::crd_types!("tests/fixtures/embedding.yaml", versions = all, derive = { RunnerSpecKeyPatch = [Named], Runner = [Named] });
}

#[test]
fn derives_reach_all_types_or_the_named_ones() {
    use derived::Name;
    use derived::all::*;

    assert_eq!(
        [Widget::NAME, WidgetList::NAME, WidgetPatch::NAME, WidgetSpec::NAME, WidgetSpecColor::NAME],
        ["Widget", "WidgetList", "WidgetPatch", "WidgetSpec", "WidgetSpecColor"]
    );
    assert_eq!(
        [derived::v1beta1::RunnerSpecKeyPatch::NAME, derived::v1alpha1::RunnerList::NAME],
        ["RunnerSpecKeyPatch", "RunnerList"]
    );
}

/// This would conflict if a type that was not named had the derive.
impl derived::Name for derived::v1::RunnerSpecKey {
    const NAME: &str = "by hand";
}
