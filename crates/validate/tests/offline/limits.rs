//! No schema or object hangs the validator or overflows a test thread's 2 MB of stack.

use crds_validate::{Reason, Validator};
use serde_json::{Value, json};

use crate::{cases, validate};

fn ruled(mut schema: Value, rule: &str) -> Value {
    schema["x-kubernetes-validations"] = json!([{"rule": rule}]);
    schema
}

fn reasons(schema: Value, spec: Value) -> Vec<Reason> {
    validate(schema, spec).err().into_iter().flatten().map(|violation| violation.reason).collect()
}

fn nested(levels: usize, inner: Value, wrap: fn(Value) -> Value) -> Value {
    (0..levels).fold(inner, |value, _| wrap(value))
}

fn in_list(item: Value) -> Value {
    Value::Array(vec![item])
}

fn list_of(items: Value) -> Value {
    Value::Object([("type".to_owned(), "array".into()), ("items".to_owned(), items)].into_iter().collect())
}

#[test]
fn a_costly_rule_is_stopped() {
    let schema = ruled(list_of(json!({"type": "integer"})), "self.all(a, self.all(b, self.all(c, a + b >= c - c)))");
    assert_eq!(reasons(schema.clone(), (0..10).collect()), []);
    assert_eq!(reasons(schema, (0..10_000).collect()), [Reason::NotChecked]);
}

#[test]
fn the_cost_limit_is_the_servers() {
    for (crd, [fits, too_costly]) in cases::at_the_cost_limit() {
        let validator = Validator::new(&crd, "v1").unwrap();
        assert_eq!(validator.validate(&fits), Ok(()));
        assert_eq!(validator.validate(&too_costly).unwrap_err()[0].reason, Reason::NotChecked);
    }
}

#[test]
fn a_result_that_would_be_huge_is_not_built() {
    let doubling = ".map(s, s + s)".repeat(40);
    for rule in [
        "self.replace('a', self).size() > 0",
        "self.split('').join(self).size() > 0",
        "'%.9999999999f'.format([1.0]).size() > 0",
        "lists.range(9999999999).size() > 0",
        "self.split('').sort().size() > 0",
        &format!("[self]{doubling}.size() > 0"),
    ] {
        let schema = ruled(json!({"type": "string"}), rule);
        assert_eq!(reasons(schema, "a".repeat(100_000).into()), [Reason::NotChecked], "{rule}");
    }
}

#[test]
fn cheaply_priced_comparisons_are_stopped() {
    let schema = json!({"type": "object", "properties": {"list": list_of(json!({"type": "integer"})), "text": {"type": "string"}}});
    let spec = json!({"list": vec![0; 5_000], "text": "a".repeat(2_000_000)});
    assert_eq!(reasons(ruled(schema, "self.list.all(x, self == self)"), spec), [Reason::NotChecked]);
}

#[test]
fn the_deepest_rule_runs_in_the_deepest_object() {
    let sum = format!("{} > 0", ["self"; 249].join(" + "));
    let calls = format!("{}self{} > 0", "int(".repeat(248), ")".repeat(248));
    let loops = format!("[self]{}.size() > 0", ".map(x, x)".repeat(245));
    let nested_loops = format!("{}true{}", "[1].exists_one(x, ".repeat(248), ")".repeat(248));
    let wrapped =
        format!("[self]{}.all(x, x == x)", format!(".map(x, {}x{})", "[".repeat(60), "]".repeat(60)).repeat(4));
    let pattern = format!("'a'.matches('{}a{}')", "(".repeat(30), ")*".repeat(30));
    for rule in [sum, calls, loops, nested_loops, wrapped, pattern] {
        let schema = nested(122, ruled(json!({"type": "integer"}), &rule), list_of);
        assert_eq!(validate(schema, nested(122, json!(1), in_list)), Ok(()), "{rule}");
    }
}

#[test]
fn a_deeper_rule_is_not_checked() {
    // All but the last two are short enough to be parsed.
    let n = 2_400;
    for rule in [
        format!("{}true{}", "!(".repeat(n), ")".repeat(n)),
        format!("{}1{} == []", "[".repeat(n), "]".repeat(n)),
        format!("{} > 0", vec!["1"; 2 * n].join("+")),
        format!("self{} > 0", ".a".repeat(2 * n)),
        format!("self{} > 0", ".a()".repeat(n)),
        format!("self{} > 0", "[0]".repeat(n)),
        format!("{}true", "0>1?0>1:".repeat(n / 2)),
        format!("self{}.a() > 0", ".a".repeat(20 * n)),
        format!("{}true", "0>1?0>1:".repeat(5 * n)),
        format!("{}true{}", "(".repeat(250), ")".repeat(250)),
        format!("[self]{}.size() > 0", ".map(x, {x: x})".repeat(60)),
        format!("self{} > 0", ".a()".repeat(10 * n)),
        format!("self{} > 0", ".a()".repeat(100 * n)),
    ] {
        assert_eq!(reasons(ruled(json!({"type": "integer"}), &rule), json!(1)), [Reason::NotChecked]);
    }
}

#[test]
fn input_past_the_limits_is_refused() {
    let free = json!({"x-kubernetes-preserve-unknown-fields": true});
    assert_eq!(reasons(free.clone(), nested(127, json!(1), in_list)), []);
    assert_eq!(reasons(free.clone(), nested(128, json!(1), in_list)), [Reason::NotChecked]);
    assert_eq!(reasons(free.clone(), "a".repeat(3 << 20).into()), [Reason::TooLong]);
    let error = Validator::new(&cases::crd(nested(128, free, list_of)), "v1").unwrap_err();
    assert_eq!(error.to_string(), "the schema is nested more than 128 deep");
}

#[test]
fn a_pattern_from_the_object_is_invalid_only_if_go_refuses_it() {
    let schema = ruled(json!({"type": "string"}), "!''.matches(self)");
    let reasons = |pattern: &str| reasons(schema.clone(), pattern.into());
    assert_eq!(reasons(r"^\pL{1,63}$"), []);
    assert_eq!(reasons("a{1001}"), [Reason::Invalid]);
    assert_eq!(reasons(&format!("{}a{}", "(".repeat(99), ")".repeat(99))), [Reason::NotChecked]);
    assert_eq!(reasons(&r"\pL{1000}".repeat(9)), [Reason::NotChecked]);
}
