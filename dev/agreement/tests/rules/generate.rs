//! Makes up rules on one schema. Most are well typed, and the others have a part of the wrong type.

use std::sync::LazyLock;

use crds_yaml::{Scalars, read_documents};
use fastrand::Rng;
use regex::{Captures, Regex};
use serde_json::Value;

use super::Sample;

const DEPTH: u8 = 3;

static GRAMMAR: LazyLock<Value> =
    LazyLock::new(|| read_documents(include_str!("grammar.yaml"), Scalars::Kubectl).unwrap().remove(0).value);

pub fn sample(rng: &mut Rng) -> Sample {
    Sample {
        rule: expression("bool", DEPTH, &[], rng),
        schema: GRAMMAR["schema"].clone(),
        value: GRAMMAR["value"].clone(),
    }
}

/// `variables` holds the names and types of the variables of the macros around it.
fn expression(ty: &str, depth: u8, variables: &[(&str, &str)], rng: &mut Rng) -> String {
    static HOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$(\w+)(?:<([\w:,]+)>)?").unwrap());
    let types = GRAMMAR["types"].as_object().unwrap();
    let ty = if rng.u8(..40) == 0 { rng.choice(types.keys()).unwrap() } else { ty };
    if let Some((name, _)) = variables.iter().rev().find(|(_, its)| *its == ty).filter(|_| rng.bool()) {
        return (*name).to_owned();
    }
    let is_leaf = depth == 0 || (depth < DEPTH && rng.u8(..4) == 0);
    let templates = types[ty].as_array().unwrap().iter().flat_map(|line| line.as_str().unwrap().split(" ; "));
    let (leaves, others): (Vec<_>, Vec<_>) = templates.partition(|template| !template.contains('$'));
    let template = rng.choice(if is_leaf || others.is_empty() { leaves } else { others }).unwrap();
    let filled = HOLE.replace_all(template, |hole: &Captures| {
        let bound = hole.get(2).into_iter().flat_map(|it| it.as_str().split(',')).map(|it| it.split_once(':').unwrap());
        let variables: Vec<_> = variables.iter().copied().chain(bound).collect();
        expression(&hole[1], depth - 1, &variables, rng)
    });
    filled.into_owned()
}
