//! The whole catalogue against real objects.

mod kinds;

use crds_corpus::comparison;
use serde_json::Value;

#[test]
fn every_required_kind_exists_with_its_list_and_patch() {
    let kinds = kinds::all();
    let required = crds_outside_data::read("required-kinds.txt");
    let missing: Vec<_> = required.lines().filter(|path| kinds.iter().all(|kind| kind.path != *path)).collect();
    assert_eq!((required.lines().count(), kinds.len(), missing), (93, 214, vec![]));
}

#[test]
fn accepted_objects_round_trip_through_the_resource_and_the_patch() {
    let kinds = kinds::all();
    let (mut accepted, mut faults) = (0, Vec::new());
    for family in
        kinds.chunk_by(|kind, next| kind.family == next.family).filter(|kinds| kinds[0].family != "kubernetes")
    {
        let file = format!("objects/{}.jsonl", family[0].family);
        for (line, number) in crds_outside_data::read(&file).lines().zip(1..) {
            let case: Value = serde_json::from_str(line).unwrap();
            if case["accepted"] != true {
                continue;
            }
            accepted += 1;
            let kind = family.iter().find(|kind| (kind.is_instance)(&case["object"]));
            let kind = kind.unwrap_or_else(|| panic!("{file}:{number} has no type"));
            for form in ["object", "defaulted"] {
                for (role, round_trip) in [("Resource", kind.resource), ("Patch", kind.patch)] {
                    let written = round_trip(&case[form].to_string()).map_err(|error| error.to_string());
                    if let Err(fault) =
                        written.and_then(|written| comparison::same_object(&case[form], &written, &kind.schema))
                    {
                        faults.push(format!("{file}:{number} {form} as {} {role}: {fault}", kind.path));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(30)].join("\n"));
    assert_eq!(accepted, 3317);
}
