//! The whole catalogue against real objects.

mod imported;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crds_corpus::{catalogue, comparison};
use crds_outside_data::{Collection, Record};
use serde_json::{Value, json};

#[test]
fn every_pinned_and_every_required_kind_exists_with_its_list_and_patch() {
    let kinds = catalogue::kinds();
    let pins = crds_pins::Folder::open(Path::new("../../crds/upstream")).unwrap();
    let pinned = pins.lock().pins().flat_map(|pin| {
        let (family, group, kind) = (pin.path.family().as_str(), pin.defines.group(), pin.defines.kind());
        pin.defines.versions().iter().map(move |version| [family, group, version, kind])
    });
    let generated = kinds.iter().map(|kind| [kind.family, &kind.names.group, &kind.names.version, &kind.names.kind]);
    assert_eq!(BTreeSet::from_iter(generated), BTreeSet::from_iter(pinned));

    let paths = BTreeSet::from_iter(kinds.iter().map(|kind| kind.path.as_str()));
    assert!(paths.contains("crossplane::protection_crossplane_io::v1beta1::Usage"));
    let required = include_str!("required-kinds.txt");
    let missing: Vec<_> = required.lines().filter(|path| !paths.contains(path)).collect();
    assert_eq!((required.lines().count(), missing), (93, vec![]));
}

#[test]
fn accepted_objects_round_trip() {
    assert_eq!(Collection::ALL.map(|collection| count_round_trips(collection, |_, _| {})), [3_317, 1_403]);
}

#[test]
fn objects_from_a_newer_release_round_trip() {
    assert_eq!(Collection::ALL.map(|collection| count_round_trips(collection, add_unknowns)), [3_317, 1_403]);
}

/// Adds a field to every struct, and gives every enum a value that it doesn't list.
fn add_unknowns(value: &mut Value, schema: &Value) {
    match value {
        Value::String(text) if schema["enum"].is_array() => text.push_str("-of the future"),
        Value::Array(items) => items.iter_mut().for_each(|item| add_unknowns(item, &schema["items"])),
        Value::Object(fields) => {
            let is_root = fields.contains_key("apiVersion") && fields.contains_key("metadata");
            for (key, field) in fields.iter_mut() {
                if !(is_root && ["apiVersion", "kind", "metadata"].contains(&key.as_str())) {
                    add_unknowns(field, schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]));
                }
            }
            if !schema["additionalProperties"].is_object() {
                fields.insert("fromTheFuture".into(), json!({ "list": [1, 2.5, null, "x"], "nothing": null }));
            }
        }
        _ => {}
    }
}

/// Each object goes through the Resource and the Patch, both as it was sent and as the server returned it.
fn count_round_trips(collection: Collection, change: fn(&mut Value, &Value)) -> usize {
    let (kinds, mut schemas) = (catalogue::kinds(), HashMap::new());
    let (mut count, mut faults) = (0, Vec::new());
    for (family, records) in collection.accepted() {
        for record in records {
            let (has_broken_reply, Record { place, mut entry, .. }) = (record.has_broken_reply(), record);
            count += 1;
            let kind = kinds.iter().find(|kind| kind.family == family && (kind.is_instance)(&entry["object"]));
            let kind = kind.unwrap_or_else(|| panic!("{place} has no type"));
            let schema = schemas.entry(&kind.path).or_insert_with(|| kind.schema());
            for form in ["object", "defaulted"] {
                let mut sent = entry[form].take();
                change(&mut sent, schema);
                for (role, round_trip) in [("Resource", kind.resource), ("Patch", kind.patch)] {
                    let written = round_trip(&sent.to_string()).map_err(|error| error.to_string());
                    if has_broken_reply && (form, role) == ("defaulted", "Resource") {
                        assert!(written.unwrap_err().contains("missing required field"));
                    } else if let Err(fault) =
                        written.and_then(|written| comparison::same_object(&sent, &written, schema))
                    {
                        faults.push(format!("{place} {form} as {} {role}: {fault}", kind.path));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(30)].join("\n"));
    count
}
