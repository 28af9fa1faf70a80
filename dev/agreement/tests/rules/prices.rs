//! What rules give and cost when they run, against the real server.
//!
//! An object may cost 10,000,000. Rules at the root use that up, but for a rest that the object sets to
//! the unit. So the least rest with which a rule passes is its price.

use crds_validate::Validator;
use serde_json::{Map, Value, json};

use super::definitions::estimate;
use super::{Sample, samples};
use crate::cases;
use crate::cluster::Cluster;
use crate::compare::{assert_none, on_this_release};

const BALLAST_ITEMS: usize = 999;
/// With the ten rules on the ballast alone, nearly the whole budget.
const MAX_PADDING: usize = 20_000;
/// Together they stay under the estimate that a schema may have.
const SAMPLES_PER_CRD: usize = 100;
const MAX_ESTIMATE: u64 = 250_000;
/// The server goes through a map in a random order, so a rule that stops early has several prices. Ours must be one of them.
/// A small map starts at one of eight slots, so a right price is missed once in millions of runs.
const MAP_ORDER_ATTEMPTS: usize = 120;

fn crd(samples: &[Sample]) -> Value {
    let mut spec = Map::new();
    for (index, sample) in samples.iter().enumerate() {
        let rule = &sample.rule;
        spec.insert(format!("holds{index}"), sample.with(rule));
        spec.insert(format!("fails{index}"), sample.with(&format!("!({rule}\n)")));
        // It passes whatever the rule gives, and never costs nothing.
        spec.insert(format!("priced{index}"), sample.with(&format!("(({rule}\n) || true) && size('') == 0")));
    }
    let zeros = |max| json!({"type": "array", "maxItems": max, "items": {"type": "integer"}});
    let mut rules = vec!["sets.intersects(self.ballast, self.ballast)"; 10];
    rules.extend(["sets.intersects(self.ballast, self.coarse) || true", "self.fine.startsWith('')"]);
    cases::crd(json!({
        "type": "object",
        "properties": {
            "ballast": zeros(BALLAST_ITEMS),
            "coarse": zeros(MAX_PADDING / BALLAST_ITEMS),
            "fine": {"type": "string"},
            "spec": {"type": "object", "properties": spec},
        },
        "x-kubernetes-validations": rules.iter().map(|rule| json!({"rule": rule})).collect::<Value>(),
    }))
}

fn object(field: &str, sample: &Sample, padding: usize) -> Value {
    cases::thing(json!({
        "ballast": vec![0; BALLAST_ITEMS],
        "coarse": vec![0; padding / BALLAST_ITEMS],
        "fine": "0123456789".repeat(padding % BALLAST_ITEMS),
        "spec": {field: sample.value},
    }))
}

#[test]
fn results_and_prices_agree() {
    let cluster = Cluster::connect();
    let mut samples = samples();
    // These are creates, which skip transition rules.
    samples
        .retain(|sample| !sample.rule.contains("oldSelf") && estimate(sample).is_some_and(|cost| cost < MAX_ESTIMATE));
    let (paddings, mut priced, mut disagreements) = (Vec::from_iter(0..MAX_PADDING), 0, Vec::new());
    for samples in samples.chunks(SAMPLES_PER_CRD) {
        let crd = crd(samples);
        let (validator, installed) = (Validator::new(&crd, "v1").unwrap(), cluster.install(&crd, "v1"));
        installed.wait_until_served();
        for (index, sample) in samples.iter().enumerate() {
            let [holds, fails, price] = ["holds", "fails", "priced"].map(|name| format!("{name}{index}"));
            let mut trials = vec![(&holds, 0), (&fails, 0)];
            let too_much = paddings
                .partition_point(|it| on_this_release(validator.validate(&object(&price, sample, *it))).is_ok());
            if too_much > 0 {
                priced += 1;
                trials.extend([(&price, too_much - 1), (&price, too_much)]);
            }
            disagreements.extend(trials.into_iter().find_map(|(field, padding)| {
                let object = object(field, sample, padding);
                let found =
                    (0..MAP_ORDER_ATTEMPTS).try_fold(String::new(), |_, _| installed.create(&object).disagreement)?;
                Some(format!("{field}: {}: {}", sample.rule, found.lines().next()?))
            }));
        }
    }
    println!("{} rules run, {priced} of them on both sides of the limit", samples.len());
    assert_none(&disagreements);
    assert!(priced > samples.len() * 9 / 10);
}
