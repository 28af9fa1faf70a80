//! CRDs whose rules the API server takes or refuses.

use crds_yaml::{Scalars, read_documents};
use serde_json::{Value, json};

use super::{crd, crd_with_spec, items};

/// A new CRD, with what is wrong with its rules.
pub struct Definition {
    pub name: String,
    pub crd: Value,
    /// A part of the text of each violation.
    pub faults: Vec<String>,
}

/// An entry has a `root` or a `spec` schema. Each rule that it `takes` or `refuses` is tried alone on
/// that schema; without those, the schema has its own rules, and the entry their `faults`.
pub fn all() -> Vec<Definition> {
    let table = read_documents(include_str!("rule_definitions.yaml"), Scalars::Kubectl).unwrap().remove(0).value;
    let mut definitions = Vec::new();
    for (name, entry) in table.as_object().unwrap() {
        let mut add = |rule: Option<&Value>, faults: &[Value]| {
            let mut schema = entry.get("root").unwrap_or(&entry["spec"]).clone();
            if let Some(rule) = rule {
                let rule = if rule.is_string() { json!({"rule": rule}) } else { rule.clone() };
                schema["x-kubernetes-validations"] = json!([rule]);
            }
            definitions.push(Definition {
                name: format!("{name}: {}", schema["x-kubernetes-validations"]),
                crd: if entry["root"].is_object() { crd(schema) } else { crd_with_spec(schema) },
                faults: faults.iter().map(|fault| fault.as_str().unwrap().to_owned()).collect(),
            });
        };
        items(&entry["takes"]).for_each(|rule| add(Some(rule), &[]));
        items(&entry["refuses"]).for_each(|it| add(Some(&it[0]), &it.as_array().unwrap()[1..]));
        entry["faults"].as_array().into_iter().for_each(|faults| add(None, faults));
    }
    definitions
}
