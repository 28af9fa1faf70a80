//! Small schemas and values, each with the verdict that kube-apiserver 1.34.3 gave.

use crds_validate::{Reason, Validator, validate_crd};
use serde_json::{Value, json};

use crate::cases;
use crate::compare::assert_none;

/// A file of the outside data, with the lines where our verdict differs.
pub struct Verdicts {
    file: &'static str,
    /// The rule compares a message of `format.NAME().validate` with the server's own words.
    wording: &'static [usize],
    /// Past a limit that the manual states, so the object is reported as not checked.
    limits: &'static [usize],
}

pub const SUITES: Verdicts = Verdicts {
    file: "suites/verdicts.jsonl",
    wording: &[639, 854, 856, 858, 860, 862, 864, 866, 868, 875],
    limits: &[818],
};

const CASES: Verdicts = Verdicts { file: "cases/verdicts.jsonl", wording: &[], limits: &[] };

#[test]
fn the_suites_of_other_projects_get_the_servers_verdict() {
    assert_eq!(SUITES.compare(), 3_948);
}

#[test]
fn the_small_cases_get_the_servers_verdict() {
    assert_eq!(CASES.compare(), 32);
}

impl Verdicts {
    /// Each with the reason for which we refuse it though the server accepts, if we do.
    fn records(&self) -> Vec<(Value, Option<Reason>)> {
        let exception = |line| {
            let is_in = |lines: &[usize], reason| lines.contains(&line).then_some(reason);
            is_in(self.wording, Reason::Invalid).or(is_in(self.limits, Reason::NotChecked))
        };
        let text = crds_outside_data::read(self.file);
        text.lines().zip(1..).map(|(text, line)| (serde_json::from_str(text).unwrap(), exception(line))).collect()
    }

    pub fn agreed_records(&self) -> impl Iterator<Item = Value> {
        self.records().into_iter().filter(|(_, exception)| exception.is_none()).map(|(record, _)| record)
    }

    /// Returns the number of records.
    fn compare(&self) -> usize {
        let (records, mut disagreements) = (self.records(), Vec::new());
        for ((record, exception), line) in records.iter().zip(1..) {
            let crd = cases::crd_with_spec(record["schema"].clone());
            let verdict = Validator::new(&crd, "v1").unwrap().validate(&cases::thing(json!({"spec": record["spec"]})));
            let is_expected = match (exception, &verdict) {
                (None, _) => record["accepted"] == verdict.is_ok(),
                (Some(reason), Err(ours)) => record["accepted"] == true && ours.iter().all(|it| it.reason == *reason),
                (Some(_), Ok(())) => false,
            };
            // The server installed each of these schemas, without strict field validation.
            let faults = validate_crd(&crd).err().into_iter().flatten();
            let faults: Vec<_> = faults.filter(|fault| fault.reason != Reason::UnknownField).collect();
            if !is_expected || !faults.is_empty() {
                disagreements.push(format!("{}:{line}: we say {verdict:?} and {faults:?}\n  for {record}", self.file));
            }
        }
        assert_none(&disagreements);
        records.len()
    }
}
