//! Writes one CRD twice: with kopium's types in it, and with ours.

use std::collections::BTreeMap;

use kube::CustomResourceExt;
use serde_json::{Value, json};

#[allow(dead_code, unused_imports)]
mod kopium;

mod generated {
    crds::crd_types!("httproute.yaml");
}

macro_rules! define {
    ($module:ident: $rule:ty, $parent:ty) => {
        mod $module {
            #[derive(Clone, Debug, kube::CustomResource, schemars::JsonSchema, serde::Deserialize, serde::Serialize)]
            #[kube(group = "example.com", version = "v1", kind = "Shop", namespaced)]
            pub struct ShopSpec {
                /// How requests are routed.
                rules: Option<Vec<$rule>>,
                /// Where they come from.
                parent: $parent,
            }
        }
    };
}

define!(theirs: crate::kopium::HttpRouteRules, crate::kopium::HttpRouteParentRefs);
define!(ours: crate::generated::HTTPRouteSpecRules, crate::generated::HTTPRouteSpecParentRefs);

/// The paths that have a keyword, each with its value.
fn with_keyword(json: &Value, keyword: &str, path: &str, found: &mut BTreeMap<String, Value>) {
    found.extend(json.get(keyword).map(|value| (path.to_owned(), value.clone())));
    let items = json.as_array().into_iter().flatten().map(|item| ("0", item));
    for (key, child) in json.as_object().into_iter().flatten().map(|(key, child)| (&**key, child)).chain(items) {
        with_keyword(child, keyword, &format!("{path}/{key}"), found);
    }
}

fn main() {
    let crds = [json!(theirs::Shop::crd()), json!(ours::Shop::crd())];
    for keyword in ["description", "nullable"] {
        let [theirs, ours] = crds.each_ref().map(|crd| {
            let mut found = BTreeMap::new();
            with_keyword(crd, keyword, "", &mut found);
            found
        });
        // A doc comment is not quite the text that it was made from.
        let words = |value: &Value| value.to_string().replace("\\n", "").replace(|it: char| !it.is_alphanumeric(), "");
        let lost = Vec::from_iter(theirs.keys().filter(|path| ours.get(*path).map(words) != Some(words(&theirs[*path]))));
        println!("{keyword}: {} with kopium, {} with crds", theirs.len(), ours.len());
        assert!(theirs.len() > 50 && lost.is_empty(), "{lost:#?}");
    }
    for (name, crd) in ["theirs.yaml", "ours.yaml"].into_iter().zip(crds) {
        std::fs::write(name, crds::to_yaml(&crd).unwrap()).unwrap();
    }
}
