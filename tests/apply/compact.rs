use crds::prelude::*;
use crds::serde_json::{Value, from_str, from_value, json, to_string};
use crds::{Compact, ExtractError};

use crate::{Gadget, entry, live};

fn stored() -> Gadget {
    let long = format!("f:{}", "é".repeat(5000));
    let fields =
        json!({"f:spec": {"f:size": {}, "f:limits": {long: {}}, "f:ports": {r#"k:{"port":53,"protocol":"UDP"}"#: {}}}});
    let mut status = entry("me", json!({"f:status": {"f:phase": {}}}));
    status["subresource"] = "status".into();
    let spec = json!({"size": 1, "ratio": 0.5, "ports": [{"port": 53, "protocol": "UDP"}]});
    live(json!({"spec": spec, "status": {"phase": "Up"}, "metadata": {"newer": 1}}), [entry("me", fields), status])
}

#[test]
fn it_is_the_resource_but_for_where_the_managed_fields_are() {
    let (plain, text) = (stored(), to_string(&stored()).unwrap());
    for compact in [from_str::<Compact<Gadget>>(&text).unwrap(), plain.clone().into()] {
        assert_eq!((&compact.spec, &compact.metadata.managed_fields), (&plain.spec, &None));
        assert_eq!(json!(compact), json!(plain));
        assert_eq!(compact.to_resource().unwrap(), plain);
        assert_eq!(
            [compact.extract("me"), compact.extract_status("me")],
            [plain.extract("me"), plain.extract_status("me")]
        );
        assert_eq!(compact, from_value(json!(plain)).unwrap());
        assert_ne!(compact, compact.clone().with_label("a", "b"));
        assert!(format!("{compact:?}").contains("f:phase"));
    }
}

#[test]
fn any_entries_are_written_back_unchanged() {
    let odd = json!([{"manager": 1, "newer": [null, true, -1, 1.5, u64::MAX, "}", [], {"": {}}, {"$": "1"}]}]);
    for entries in [json!([]), odd.clone()] {
        let object = json!({"apiVersion": "example.com/v1", "kind": "Gadget", "metadata": {"managedFields": entries, "uid": "1"}});
        assert_eq!(json!(from_str::<Compact<Gadget>>(&object.to_string()).unwrap()), object);
    }
    let read = |entries: Value| from_value::<Compact<Gadget>>(json!({"metadata": {"managedFields": entries}}));
    assert!(matches!(read(odd).unwrap().extract("me"), Err(ExtractError::Malformed { .. })));
    assert_eq!(read(Value::Null).unwrap().extract("me"), Err(ExtractError::NoManagedFields));
    assert!(read(json!({})).unwrap_err().to_string().starts_with("metadata.managedFields: expected a list"));
    assert!(
        read((0..300).fold(json!([]), |inner, _| json!([inner]))).unwrap_err().to_string().contains("limit of 256")
    );
}

#[test]
fn it_reads_as_deep_as_the_resource_does() {
    let verdicts = (245..260).map(|depth| {
        let fields = (0..depth).fold(json!({}), |inner, _| json!({"f:a": inner}));
        let object = json!({"metadata": {"managedFields": [{"manager": "me", "fieldsV1": fields}]}});
        let compact = from_value::<Compact<Gadget>>(object.clone()).ok().map(|it| it.to_resource().unwrap());
        assert_eq!(compact, from_value::<Gadget>(object).ok(), "{depth}");
        compact.is_some()
    });
    let verdicts: Vec<bool> = verdicts.collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
}

#[test]
fn entries_that_are_put_into_the_resource_win() {
    let mut compact = Compact::from(stored());
    compact.metadata.managed_fields = Some(Vec::new());
    assert_eq!(json!(compact)["metadata"]["managedFields"], json!([]));
    assert_ne!(compact, stored().into());
}

#[test]
fn the_entries_are_replaced_and_dropped_with_the_rest() {
    let mut compact = Compact::from(stored());
    *compact = Gadget::default().named("other");
    assert_eq!(json!(compact), json!(Gadget::default().named("other")));
    assert_eq!(compact.extract("me"), Err(ExtractError::NoManagedFields));

    let mut compact = Compact::from(stored());
    compact.metadata.managed_fields = None;
    assert_eq!(json!(compact)["metadata"].get("managedFields"), None);
}

#[test]
fn a_change_keeps_the_entries_whole_and_pack_makes_them_compact_again() {
    let mut object = json!(stored());
    object["metadata"]["managedFields"][0]["newer"] = 1.into();
    let mut compact = from_value::<Compact<Gadget>>(object.clone()).unwrap().with_label("a", "b");
    object["metadata"]["labels"] = json!({"a": "b"});
    assert_eq!(json!(compact), object);
    compact.pack();
    assert_eq!((&compact.metadata.managed_fields, compact.extract("me")), (&None, stored().extract("me")));
    assert_eq!(json!(compact), object);
}

#[test]
fn unknown_fields_of_the_entries_count_in_a_comparison() {
    let compact = |newer: u8| {
        let object = json!({"metadata": {"managedFields": [{"manager": "me", "newer": newer}]}});
        Compact::from(from_value::<Gadget>(object).unwrap())
    };
    assert_eq!(compact(1), compact(1));
    assert_ne!(compact(1), compact(2));
}

#[test]
fn objects_that_share_their_entries_keep_their_own_times() {
    let object = |first: Value, second: Value| {
        let entries = json!([{"manager": "a", "time": first}, {"manager": "b", "time": second}]);
        json!({"apiVersion": "example.com/v1", "kind": "Gadget", "metadata": {"managedFields": entries}})
    };
    let [early, late] = ["2030-01-01T00:00:00Z", "2031-01-01T00:00:00Z"].map(Value::from);
    let odd = json!({"time": ["x".repeat(100), {"time": null}]});
    let objects = [object(early.clone(), late.clone()), object(late.clone(), early), object(odd, late)];
    let compacts = objects.each_ref().map(|object| from_str::<Compact<Gadget>>(&object.to_string()).unwrap());
    assert_eq!(json!(compacts), json!(objects));
    assert_ne!(compacts[0], compacts[1]);
    assert_eq!(compacts[0], compacts[0].to_resource().unwrap().into());
}

#[test]
fn it_takes_the_numbers_that_the_resource_takes() {
    use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
    use serde::de::{DeserializeOwned, IntoDeserializer};

    fn read<K: DeserializeOwned + serde::Serialize>(number: impl IntoDeserializer<'static>) -> Result<Value, Error> {
        let entry = MapDeserializer::new([("fieldsV1", number)].into_iter());
        let metadata = MapDeserializer::new([("managedFields", SeqDeserializer::new([entry].into_iter()))].into_iter());
        K::deserialize(MapDeserializer::new([("metadata", metadata)].into_iter())).map(|object| json!(object))
    }

    assert_eq!(read::<Compact<Gadget>>(u128::MAX).unwrap(), read::<Gadget>(u128::MAX).unwrap());
    assert_eq!(read::<Compact<Gadget>>(i128::MIN).unwrap(), read::<Gadget>(i128::MIN).unwrap());
    assert!(read::<Compact<Gadget>>(f64::NAN).is_err() && read::<Gadget>(f64::NAN).is_err());
}
