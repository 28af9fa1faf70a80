//! Schemas and values that the releases of Kubernetes judge differently, from the table in `releases.yaml`.

use crds_yaml::{Scalars, read_documents};
use serde_json::{Value, json};

use crate::{crd_with_spec, thing};

pub struct Difference {
    pub crd: Value,
    pub object: Value,
    /// One letter for each release from 1.34 on: it `a`ccepts the object, `r`efuses it, or refuses the `c`RD.
    pub verdicts: String,
}

pub fn all() -> Vec<Difference> {
    let table = read_documents(include_str!("releases.yaml"), Scalars::Kubectl).unwrap().remove(0).value;
    let difference = |row: &Value| {
        let mut schema = row[1].clone();
        if let Some(rule) = row.get(3) {
            schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
        }
        let verdicts = row[0].as_str().unwrap().to_owned();
        Difference { crd: crd_with_spec(schema), object: thing(json!({"spec": row[2]})), verdicts }
    };
    table.as_array().unwrap().iter().map(difference).collect()
}
