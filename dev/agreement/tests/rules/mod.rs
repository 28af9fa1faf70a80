//! Agreement on CEL rules: which ones a new CRD may have, what they give, and what they cost.

mod definitions;
mod generate;
mod prices;
mod verdicts;

use serde_json::{Value, json};

/// A rule, the schema that it stands on, and a value for it.
#[derive(Clone)]
struct Sample {
    rule: String,
    schema: Value,
    value: Value,
}

impl Sample {
    fn with(&self, rule: &str) -> Value {
        let mut schema = self.schema.clone();
        schema["x-kubernetes-validations"] = json!([{"rule": rule, "message": "is false"}]);
        schema
    }
}

/// Half come from other projects' tests, and half are made up.
fn samples() -> Vec<Sample> {
    let mut rng = fastrand::Rng::with_seed(crate::live::setting("CRDS_SEED", 1));
    let half = crate::live::setting("CRDS_RULES", 300) as usize / 2;
    let recorded = verdicts::agreed_records().filter_map(|mut record| {
        let rule = record["schema"].as_object_mut()?.remove("x-kubernetes-validations")?;
        let (schema, value) = (record["schema"].take(), record["spec"].take());
        Some(Sample { rule: rule[0]["rule"].as_str()?.to_owned(), schema, value })
    });
    let mut samples = rng.choose_multiple(recorded, half);
    samples.extend((0..half).map(|_| generate::sample(&mut rng)));
    samples
}
