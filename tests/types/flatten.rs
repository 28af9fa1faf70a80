//! Generated types under `#[serde(flatten)]`.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::*;

#[derive(Serialize, Deserialize)]
struct Both<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

#[derive(Serialize, Deserialize)]
struct Named {
    name: String,
}

fn edited<A: Serialize + DeserializeOwned, B: Serialize + DeserializeOwned>(edit: fn(&mut Both<A, B>)) -> String {
    let mut both = serde_json::from_str(r#"{"name":"old","size":1}"#).unwrap();
    edit(&mut both);
    serde_json::to_string(&both).unwrap()
}

#[test]
fn each_key_is_written_once_and_edits_are_kept() {
    let (name_first, size_first) = (r#"{"name":"new","size":1}"#, r#"{"size":1,"name":"new"}"#);
    assert_eq!(edited::<WidgetSpecRef, WidgetSpec>(|both| both.first.name = Some("new".into())), name_first);
    assert_eq!(edited::<WidgetSpec, WidgetSpecRef>(|both| both.second.name = Some("new".into())), size_first);
    assert_eq!(edited::<Named, WidgetSpec>(|both| both.first.name = "new".into()), name_first);
    assert_eq!(edited::<WidgetSpecPatch, Named>(|both| both.second.name = "new".into()), size_first);
}

#[test]
fn a_flattened_map_takes_the_rest_and_a_root_its_header() {
    let mut json = json!(Widget::new("a", WidgetSpec::new(1)));
    json["spec"]["newer"] = 1.into();
    json["beside"] = 2.into();
    let both: Both<Widget, BTreeMap<String, Value>> = serde_json::from_value(json.clone()).unwrap();
    assert_eq!((json!(both.second), json!(both)), (json!({"beside": 2}), json.clone()));

    json["kind"] = "Pod".into();
    assert!(serde_json::from_value::<Both<Widget, BTreeMap<String, Value>>>(json).is_err());
}
