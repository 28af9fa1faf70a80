//! Rules at the edges of the language and of its limits, where a random change to the value proves little.

use serde_json::{Map, Value, json};

use crate::{Case, Trial, crd_with_spec, thing};

pub fn all() -> Vec<Case> {
    let small = include_str!("rule_verdicts.jsonl").lines().map(|line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        case(line["schema"].take(), line["spec"].take(), line["accepted"] == true)
    });
    small.chain(long_rules()).chain(near_the_cost_limit()).collect()
}

fn case(schema: Value, spec: Value, accepted: bool) -> Case {
    let name = schema["x-kubernetes-validations"][0]["rule"].as_str().unwrap().chars().take(100).collect();
    let trials = vec![Trial { object: thing(json!({"spec": spec})), old: None, accepted }];
    Case { name, crd: crd_with_spec(schema), trials }
}

fn ruled(properties: Value, rule: &str) -> Value {
    json!({"type": "object", "properties": properties, "x-kubernetes-validations": [{"rule": rule}]})
}

fn text(max: usize) -> Value {
    json!({"type": "string", "maxLength": max})
}

fn long_rules() -> [Case; 2] {
    let regions = Vec::from_iter((0..500).map(|index| format!("'some-region-name-{index}'")));
    let is_region = ruled(json!({"s": text(300)}), &format!("self.s in [{}]", regions.join(", ")));
    let fields = Map::from_iter((0..110).map(|index| (format!("f{index}"), json!({"type": "integer"}))));
    let count = Vec::from_iter(fields.keys().map(|field| format!("(has(self.{field}) ? 1 : 0)"))).join(" + ");
    let has_one = ruled(fields.into(), &format!("{count} == 1"));
    [case(is_region, json!({"s": "some-region-name-3"}), true), case(has_one, json!({"f3": 1}), true)]
}

fn near_the_cost_limit() -> [Case; 5] {
    let on = |schema, rule, value, accepted| case(ruled(json!({"l": schema}), rule), json!({"l": value}), accepted);
    let list = |max: usize, items| json!({"type": "array", "maxItems": max, "items": items});
    let integer = json!({"type": "integer"});
    [
        on(
            list(1500, integer.clone()),
            "self.l.all(a, self.l.indexOf(a) == self.l.lastIndexOf(a))",
            Value::from_iter(0..705),
            false,
        ),
        on(
            list(1500, text(128)),
            "self.l.all(a, !format.uri().validate(a).hasValue())",
            json!(vec![format!("https://a.example/{}", "a".repeat(80)); 362]),
            false,
        ),
        on(
            list(4000, text(400)),
            "self.l.all(a, a.matches('^[^<>]*$') && !a.contains('some forbidden phrase of about forty chars'))",
            json!(vec!["字".repeat(250); 1877]),
            true,
        ),
        on(
            list(600, text(8)),
            "self.l.all(a, self.l.all(b, duration(a) - duration(b) < duration('1h')))",
            json!(vec!["1s"; 316]),
            true,
        ),
        on(
            json!({"type": "object", "maxProperties": 600, "additionalProperties": integer}),
            "self.l.all(a, self.l.exists_one(b, self.l[a] == self.l[b]))",
            Value::from_iter((0..333).map(|index| (format!("k{index}"), index))),
            true,
        ),
    ]
}
