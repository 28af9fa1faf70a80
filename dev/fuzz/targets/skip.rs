//! No object makes the decision to skip panic, and an apply is skipped only if the object holds all that it states.

#![no_main]

use crds::__private::is_skipped;
use serde_json::Value;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    crds_fuzz::mutate_json(data, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok([body, live]) = serde_json::from_slice::<[Value; 2]>(bytes) else { return };
    for is_last_applied in [false, true] {
        // A built-in kind may store a value in another spelling.
        is_skipped(&body, &live, "m", [true, is_last_applied]);
        if is_skipped(&body, &live, "m", [false, is_last_applied]) {
            assert!(holds(&live["spec"], &body["spec"]), "{body}\n{live}");
        }
    }
});

fn holds(live: &Value, stated: &Value) -> bool {
    match (stated, live) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().all(|(key, field)| holds(&live[key], field)),
        (Value::Array(items), Value::Array(stored)) => {
            let mut rest = stored.iter();
            items.iter().all(|item| rest.any(|stored| holds(stored, item)))
        }
        (Value::Number(one), Value::Number(other)) => one.as_f64() == other.as_f64(),
        _ => stated == live || stated.is_null(),
    }
}
