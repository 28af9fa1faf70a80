//! If nothing may break stored objects, those that were valid stay valid and keep their fields.

use crds_validate::Validator;
use fastrand::Rng;
use serde_json::{Value, json};

use crate::random::{self, list, values};

const SEEDS: u64 = 200;
const MUTATIONS_PER_SEED: usize = 12;
const OBJECTS_PER_SEED: usize = 30;

#[test]
fn valid_objects_stay_valid() {
    let (mut upheld, mut broken) = (0, 0);
    for seed in 0..SEEDS {
        let random = &mut Rng::with_seed(seed);
        let old = std::iter::repeat_with(|| random::definitions(random)).find(is_installable).unwrap();
        let objects = valid_objects(&old, random);
        for attempt in 0..MUTATIONS_PER_SEED {
            let mut new = old.clone();
            (0..=attempt / 8).for_each(|_| random::mutate(&mut new, random));
            if objects.len() < 5 || new[0] == old[0] || !is_installable(&new) {
                continue;
            }
            let diff = random::diff(&old, &new);
            match (first_fault(&new, &objects), diff.breaks().stored()) {
                (Some(fault), false) => panic!("seed {seed}, mutation {attempt}: {fault}\n{diff:?}\n{old}\n{new}"),
                (Some(_), true) => broken += 1,
                (None, false) => upheld += 1,
                (None, true) => {}
            }
        }
    }
    // The second figure shows that these objects do notice a change that breaks them.
    assert!(upheld >= SEEDS * 2 && broken >= SEEDS, "only {upheld} compatible and {broken} breaking mutations");
}

/// The `Widget`'s `v1` as it is, and without its status subresource, where a create leaves `status` unread.
fn validators(set: &Value) -> [Validator; 2] {
    let mut plain = set[0].clone();
    if let Some(subresources) = plain["spec"]["versions"][0].get_mut("subresources") {
        subresources["status"] = Value::Null;
    }
    [&set[0], &plain].map(|definition| Validator::new(definition, "v1").unwrap())
}

/// Each as it was sent, and as it was stored.
fn valid_objects(set: &Value, random: &mut Rng) -> Vec<[Value; 2]> {
    let validators = validators(set);
    let schema = &set[0]["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let objects =
        (0..OBJECTS_PER_SEED).map(|_| widget(values::instance(schema, random), ["a", "abc"][random.usize(..2)]));
    let with_stored = |sent: Value| {
        let mut stored = sent.clone();
        validators[1].apply_defaults(&mut stored);
        // A null that the server drops or replaces is not part of any stored object.
        let is_valid = validators.iter().all(|validator| validator.validate(&sent).is_ok()) && holds(&stored, &sent);
        is_valid.then_some([sent, stored])
    };
    objects.filter_map(with_stored).collect()
}

fn widget(mut fields: Value, name: &str) -> Value {
    fields["apiVersion"] = "example.com/v1".into();
    fields["kind"] = "Widget".into();
    fields["metadata"] = json!({ "name": name });
    fields
}

fn first_fault(set: &Value, objects: &[[Value; 2]]) -> Option<String> {
    let validators = validators(set);
    objects.iter().flatten().find_map(|object| {
        let refusal = validators.iter().find_map(|validator| validator.validate(object).err());
        let mut read = object.clone();
        validators[1].apply_defaults(&mut read);
        let loss = || (!holds(&read, object)).then(|| format!("{object} becomes {read}"));
        refusal.map(|violations| format!("{object} is refused: {violations}")).or_else(loss)
    })
}

/// Whether `whole` has all that `part` has.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| holds(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => whole.iter().zip(part).all(|(whole, part)| holds(whole, part)),
        _ => whole == part,
    }
}

/// The server refuses a definition with a rule that doesn't compile, or a default that its own schema refuses.
fn is_installable(set: &Value) -> bool {
    let has_valid_default = |node: &Value| {
        node["default"].is_null() || {
            let mut holder = set[0].clone();
            let schema = json!({ "type": "object", "properties": { "spec": node } });
            holder["spec"]["versions"] = json!([{ "name": "v1", "schema": { "openAPIV3Schema": schema } }]);
            Validator::new(&holder, "v1").unwrap().validate(&widget(json!({ "spec": node["default"] }), "a")).is_ok()
        }
    };
    let compiles = |definition| Validator::new(definition, "v1").unwrap().constraints().all(|it| it.error.is_none());
    random::nodes(set).iter().all(|pointer| has_valid_default(set.pointer(pointer).unwrap()))
        && list(set).iter().all(compiles)
}
