//! Small random changes to a CRD, of the kinds that its author might make.

use std::sync::LazyLock;

use crds_yaml::Scalars;
use fastrand::Rng;
use regex::Regex;
use serde_json::{Map, Value, json};

use crate::mutate::{self, invent, misspelt, retyped};

const RULES: &str = "x-kubernetes-validations";
const LIMITS: [&str; 3] = ["maxItems", "maxLength", "maxProperties"];

static EDITS: LazyLock<Value> = LazyLock::new(|| {
    crds_yaml::read_documents(include_str!("crd_edits.yaml"), Scalars::Kubectl).unwrap().remove(0).value
});

pub fn has_rules(value: &Value) -> bool {
    value.to_string().contains(RULES)
}

/// Makes one change, and says what it was.
pub fn mutate(crd: &mut Value, rng: &mut Rng) -> String {
    let mut nodes = Vec::new();
    for index in 0..crd["spec"]["versions"].as_array().map_or(0, Vec::len) {
        let root = format!("/spec/versions/{index}/schema/openAPIV3Schema");
        collect(crd.pointer(&root).unwrap_or(&Value::Null), root, false, &mut nodes);
    }
    type Edit = fn(&mut Value, &mut Rng);
    let (is_fit, edit): (fn(&Site) -> bool, Edit) = match rng.u8(..20) {
        0..=2 => return change_outside_schemas(crd, rng),
        3 => (|site| site.pointer.matches('/').count() <= 7, add_keywords),
        4..=6 => (|_| true, add_keywords),
        7 | 8 => (|_| true, change_keyword),
        9 => (|site| site.is_list, change_list),
        10 | 11 => (|_| true, add_default),
        12..=14 => (|site| site.has_rules, change_rule),
        15 | 16 => (|site| site.is_limited, change_limit),
        _ => (|_| true, add_rule),
    };
    let Some(site) = rng.choice(nodes.into_iter().filter(is_fit).collect::<Vec<_>>()) else {
        return change_outside_schemas(crd, rng);
    };
    changed(crd, &site.pointer, |node| edit(node, rng))
}

struct Site {
    pointer: String,
    is_list: bool,
    has_rules: bool,
    /// It has a size limit, and a rule at or above it.
    is_limited: bool,
}

fn collect(node: &Value, pointer: String, under_rule: bool, sites: &mut Vec<Site>) {
    if !node.is_object() {
        return;
    }
    let has_rules = node[RULES][0].is_object();
    let under_rule = under_rule || has_rules;
    for (key, property) in node["properties"].as_object().into_iter().flatten() {
        let key = key.replace('~', "~0").replace('/', "~1");
        collect(property, format!("{pointer}/properties/{key}"), under_rule, sites);
    }
    for keyword in ["items", "additionalProperties"] {
        collect(&node[keyword], format!("{pointer}/{keyword}"), under_rule, sites);
    }
    let is_limited = under_rule && LIMITS.iter().any(|limit| node.get(limit).is_some());
    sites.push(Site { pointer, is_list: node["items"].is_object(), has_rules, is_limited });
}

/// Edits the object at a pointer, and lists the fields that differ afterwards.
fn changed(crd: &mut Value, pointer: &str, edit: impl FnOnce(&mut Value)) -> String {
    let Some(target) = crd.pointer_mut(pointer).filter(|target| target.is_object()) else { return "nothing".into() };
    let before = target.clone();
    edit(target);
    let keys = [&before, &*target].into_iter().filter_map(Value::as_object).flat_map(Map::keys);
    let differing: Map<_, _> =
        keys.filter(|key| before.get(key) != target.get(key)).map(|key| (key.clone(), target[key].clone())).collect();
    format!("{pointer} got {:.500}", Value::from(differing).to_string())
}

fn pick(table: &str, rng: &mut Rng) -> &'static Value {
    rng.choice(EDITS[table].as_array().unwrap()).unwrap()
}

fn add(target: &mut Value, fields: &Value) {
    target.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
}

fn some_key(map: &Value, rng: &mut Rng) -> String {
    map.as_object().and_then(|map| rng.choice(map.keys())).map_or("absent".into(), String::clone)
}

fn change_outside_schemas(crd: &mut Value, rng: &mut Rng) -> String {
    let version =
        format!("/spec/versions/{}", rng.usize(..crd["spec"]["versions"].as_array().map_or(1, |it| it.len().max(1))));
    let spec = crd.pointer(&format!("{version}/schema/openAPIV3Schema/properties/spec/properties"));
    let field = format!(".spec.{}", some_key(spec.unwrap_or(&Value::Null), rng));
    let (table, pointer) = rng
        .choice([("version", &*version), ("spec", "/spec"), ("names", "/spec/names"), ("metadata", "/metadata")])
        .unwrap();
    changed(crd, pointer, |target| {
        let kept = ["schema", "versions"].map(|key| (key, target.as_object_mut().unwrap().remove(key)));
        match rng.u8(..4) {
            0 if table == "version" => target["selectableFields"] = json!([{"jsonPath": field}]),
            0 => {}
            _ => add(target, pick(table, rng)),
        }
        if rng.bool() {
            mutate::mutate(target, &Value::Null, rng);
        }
        target.as_object_mut().unwrap().extend(kept.into_iter().filter_map(|(key, it)| Some((key.to_owned(), it?))));
    })
}

fn add_keywords(node: &mut Value, rng: &mut Rng) {
    let keywords = pick("keywords", rng);
    let property = some_key(&node["properties"], rng);
    match rng.u8(..10) {
        0 => node[rng.choice(["allOf", "anyOf", "oneOf"]).unwrap()] = json!([keywords]),
        1 => node["not"] = json!({"properties": {property: keywords}}),
        _ => add(node, keywords),
    }
}

fn change_keyword(node: &mut Value, rng: &mut Rng) {
    let keyword = some_key(node, rng);
    let Some(value) = node.as_object_mut().unwrap().remove(&keyword) else { return };
    match (rng.u8(..5), &value) {
        (0, _) => node[misspelt(&keyword, rng)] = value,
        (1, _) => node[keyword] = retyped(&value, rng),
        (2, Value::String(text)) => node[keyword] = misspelt(text, rng).into(),
        (2, _) => node[keyword] = Value::Null,
        _ => {}
    }
}

fn change_list(node: &mut Value, rng: &mut Rng) {
    let keys: Vec<_> =
        (0..rng.choice([0, 1, 1, 1, 2]).unwrap()).map(|_| some_key(&node["items"]["properties"], rng)).collect();
    if rng.bool() {
        node["items"]["required"] = keys.clone().into();
    }
    node["x-kubernetes-list-type"] = if keys.is_empty() { "set" } else { "map" }.into();
    node["x-kubernetes-list-map-keys"] = keys.into();
}

fn add_default(node: &mut Value, rng: &mut Rng) {
    let mut holder = json!({"default": invent(node, 2, rng)});
    if rng.u8(..3) == 0 {
        mutate::mutate(&mut holder, &json!({"properties": {"default": node}}), rng);
    }
    node["default"] = holder["default"].take();
}

fn change_limit(node: &mut Value, rng: &mut Rng) {
    for keyword in LIMITS {
        let limit = node.as_object_mut().unwrap().remove(keyword).and_then(|limit| limit.as_u64());
        if let Some((limit, factor)) =
            limit.zip(rng.choice([None, None, Some(2), Some(10), Some(100), Some(10_000)]).unwrap())
        {
            node[keyword] = (limit * factor).into();
        }
    }
}

fn change_rule(node: &mut Value, rng: &mut Rng) {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"'[^']*'|\w+|[=!<>]=|&&|\|\||\S").unwrap());
    let property = some_key(&node["properties"], rng);
    let rule = rng.choice(node[RULES].as_array_mut().unwrap()).unwrap();
    let Some(mut text) = rule["rule"].as_str().map(str::to_owned) else { return };
    let tokens: Vec<_> = TOKEN.find_iter(&text).map(|token| (token.range(), token.as_str().to_owned())).collect();
    let Some((range, token)) = rng.choice(&tokens) else { return };
    match rng.u8(..8) {
        0 | 1 => add(rule, &filled(pick("rule fields", rng), &property)),
        2 => text = text.replacen("self", "oldSelf", 1),
        3 => text.replace_range(range.clone(), &misspelt(token, rng)),
        4 => text.replace_range(range.clone(), &rng.choice(&tokens).unwrap().1),
        5 => {
            text = text.replacen(
                rng.choice(["==", "&&", "!", "all", "size"]).unwrap(),
                pick("tokens", rng).as_str().unwrap(),
                1,
            )
        }
        _ => text.replace_range(range.clone(), pick("tokens", rng).as_str().unwrap()),
    }
    rule["rule"] = text.into();
}

fn add_rule(node: &mut Value, rng: &mut Rng) {
    // Most often one that suits the type.
    let suited = node["type"].as_str().filter(|ty| EDITS["rules"].get(ty).is_some() && rng.u8(..8) > 0);
    let ty = suited.map_or_else(|| some_key(&EDITS["rules"], rng), str::to_owned);
    let mut rule = json!({"rule": rng.choice(EDITS["rules"][ty].as_array().unwrap())});
    if rng.u8(..4) == 0 {
        add(&mut rule, pick("rule fields", rng));
    }
    let holder = if node["items"].is_object() { &node["items"] } else { &*node };
    node[RULES] = json!([filled(&rule, &some_key(&holder["properties"], rng))]);
}

fn filled(template: &Value, property: &str) -> Value {
    let text = |value: &Value| value.as_str().map_or(value.clone(), |text| text.replace("FIELD", property).into());
    template.as_object().unwrap().iter().map(|(key, value)| (key, text(value))).collect()
}
