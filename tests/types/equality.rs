//! Values are equal exactly when their JSON is, however they came about.

use crds::jiff::Timestamp;
use fastrand::Rng;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use serde_json::{Value, from_value, json};

use crate::*;

fn spec(widget: &mut Widget) -> &mut WidgetSpec {
    widget.spec.get_or_insert_default()
}

fn status(widget: &mut Widget) -> &mut WidgetStatus {
    widget.status.get_or_insert_default()
}

fn set<T: Default>(value: &mut T, setter: impl FnOnce(T) -> T) {
    *value = setter(std::mem::take(value));
}

fn read_status(widget: &mut Widget, json: Value) {
    widget.status = from_value(json).unwrap();
}

/// Reads, setters and assignments that lead to few different JSON values, so that many pairs meet.
const STEPS: &[fn(&mut Widget)] = &[
    |it| read_status(it, json!({})),
    |it| read_status(it, json!({"replicas": 2})),
    |it| read_status(it, json!({"ready": false, "replicas": 0})),
    |it| read_status(it, json!({"replicas": "2", "phase": 1})),
    |it| status(it).replicas = 2,
    |it| status(it).replicas = 0,
    |it| status(it).phase = Some("Up".into()),
    |it| set(status(it), |status| status.with_replicas(0).with_ready(false)),
    |it| _ = status(it).unknown_fields.insert("replicas".into(), 2.into()),
    |it| status(it).unknown_fields.clear(),
    |it| it.status = None,
    |it| set(spec(it), WidgetSpec::with_note_null),
    |it| set(spec(it), |spec| spec.with_note("x")),
    |it| spec(it).note = Some("x".into()),
    |it| spec(it).note = None,
    |it| _ = spec(it).unknown_fields.insert("note".into(), "x".into()),
    |it| spec(it).ratio = Some(0.0),
    |it| spec(it).ratio = Some(-0.0),
    |it| _ = spec(it).unknown_fields.insert("ratio".into(), 0.into()),
    |it| spec(it).color = Some(WidgetSpecColor::Red),
    |it| spec(it).color = Some(WidgetSpecColor::Other("red".into())),
    |it| spec(it).free = Some(Value::Null),
    |it| _ = spec(it).unknown_fields.insert("free".into(), Value::Null),
    |it| it.metadata.creation_timestamp = Some(Time(Timestamp::from_millisecond(1000).unwrap())),
    |it| it.metadata.creation_timestamp = Some(Time(Timestamp::from_millisecond(1500).unwrap())),
    |it| it.metadata.namespace = Some("n".into()),
    |it| _ = it.unknown_fields.insert("metadata".into(), json!({"namespace": "n"})),
    |it| _ = it.unknown_fields.insert("kind".into(), "Other".into()),
];

pub fn widgets() -> Vec<Widget> {
    let widget = |seed| {
        let (mut random, mut widget) = (Rng::with_seed(seed), Widget::new("a", WidgetSpec::new(1)));
        (0..random.u8(..4)).for_each(|_| STEPS[random.usize(..STEPS.len())](&mut widget));
        widget
    };
    (0..700).map(widget).collect()
}

#[test]
fn equality_is_that_of_the_json_and_equal_values_behave_alike() {
    let widgets: Vec<_> = widgets().into_iter().map(|it| (json!(it), WidgetPatch::from(it.clone()), it)).collect();
    let unknown_in_spec = |widget: &Widget| widget.spec.as_ref().map(|spec| spec.unknown_fields.len());
    let mut equal_by_other_ways = 0;
    for (index, (json, patch, widget)) in widgets.iter().enumerate() {
        for (other_json, other_patch, other) in &widgets[..index] {
            assert_eq!(widget == other, json == other_json, "{widget:?}\n{other:?}");
            assert_eq!(widget.status == other.status, json["status"] == other_json["status"]);
            if widget == other {
                assert_eq!(patch, other_patch);
                equal_by_other_ways += usize::from(unknown_in_spec(widget) != unknown_in_spec(other));
            }
        }
    }
    assert!(equal_by_other_ways > 100, "{equal_by_other_ways}");
}

#[test]
fn a_required_field_that_was_missing_equals_one_that_was_read() {
    let mut lacking: WidgetStatus = from_value(json!({"ready": true})).unwrap();
    assert_ne!(lacking, WidgetStatus::new(true, 0));
    lacking.replicas = 2;
    assert_eq!(lacking, WidgetStatus::new(true, 2));
    assert_eq!(format!("{lacking:?}"), format!("{:?}", WidgetStatus::new(true, 2)));
}

#[test]
fn a_number_that_cannot_be_written_hides_no_other_difference() {
    let widget = |name: &str| {
        let mut widget: Widget = from_value(json!({"metadata": {"name": name, "newer": 1}})).unwrap();
        spec(&mut widget).ratio = Some(f64::NAN);
        widget
    };
    assert_eq!(widget("a"), widget("a"));
    assert_ne!(widget("a"), widget("b"));
}
