//! A `Compact` reads whatever its Resource reads, agrees with it, and writes its `managedFields` back unchanged.

#![no_main]

use crds::Compact;
use serde_json::{Value, from_slice, json};

crds::crd_types!("../../tests/fixtures/mapping.yaml");

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    crds_fuzz::mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    crds_fuzz::for_each_pair(crds_fuzz::lines(bytes).flat_map(read), |one, other, is_equal| {
        assert_eq!(one == other, is_equal, "{one:?}\n{other:?}");
    });
});

/// The text as a `Compact`, both read directly and made from the Resource.
fn read(text: &[u8]) -> Vec<Compact<Sample>> {
    let plain = from_slice::<Sample>(text);
    let Ok(compact) = from_slice::<Compact<Sample>>(text) else {
        assert!(plain.is_err());
        return Vec::new();
    };
    let (input, written) = (from_slice::<Value>(text).unwrap(), json!(compact));
    assert_eq!(written["metadata"]["managedFields"], input["metadata"]["managedFields"]);
    assert_eq!(from_slice::<Compact<Sample>>(&serde_json::to_vec(&compact).unwrap()).unwrap(), compact);
    assert!(format!("{compact:?}").starts_with("Sample {"));
    let extracts = [compact.extract("m"), compact.extract_status("m")];

    let Ok(plain) = plain else {
        // Only the Resource looks into the entries, so those must be what it refused.
        assert!(input["metadata"]["managedFields"].is_array());
        return vec![compact];
    };
    assert_eq!(compact.to_resource().unwrap(), plain);
    assert_eq!(extracts, [plain.extract("m"), plain.extract_status("m")]);
    assert_eq!((&compact.spec, &compact.status), (&plain.spec, &plain.status));
    let converted = Compact::from(plain.clone());
    assert_eq!(json!(converted), json!(plain));
    vec![compact, converted]
}
