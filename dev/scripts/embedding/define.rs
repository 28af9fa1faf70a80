//! Writes one CRD twice: with kopium's types in it, and with ours.

use std::collections::BTreeSet;

use kube::CustomResourceExt;
use serde_json::{Value, json};

#[allow(dead_code, unused_imports)]
mod kopium {
    include!("kopium.rs");
}

mod generated {
    crds::crd_types!("certificate.yaml", "cluster.yaml", "httproute.yaml");
}

macro_rules! define {
    ($module:ident from $types:ident: $rule:ty, $certificate:ty, $cluster:ty) => {
        mod $module {
            use crate::$types::*;

            #[derive(
                Clone, Debug, kube::CustomResource, schemars::JsonSchema, serde::Deserialize, serde::Serialize,
            )]
            #[kube(group = "example.com", version = "v1", kind = "Shop", namespaced)]
            pub struct ShopSpec {
                /// How requests are routed.
                rules: Option<Vec<$rule>>,
                /// How they are encrypted.
                certificate: $certificate,
                /// Who may read the orders.
                roles: Option<$cluster>,
            }
        }
    };
}

define!(theirs from kopium: httproute::HttpRouteRules, certificate::CertificateSpec, cluster::ClusterManaged);
define!(ours from generated: HTTPRouteSpecRules, CertificateSpec, ClusterSpecManaged);

/// The paths that have a keyword.
fn with_keyword(json: &Value, keyword: &str, path: &str, found: &mut BTreeSet<String>) {
    // k8s-openapi describes its `IntOrString` where the CRD says nothing.
    let is_from_crd = |value: &&Value| !value.as_str().is_some_and(|text| text.starts_with("IntOrString is"));
    found.extend(json.get(keyword).filter(is_from_crd).map(|_| path.to_owned()));
    let items = json.as_array().into_iter().flatten().map(|item| ("0", item));
    for (key, child) in json.as_object().into_iter().flatten().map(|(key, child)| (&**key, child)).chain(items) {
        with_keyword(child, keyword, &format!("{path}/{key}"), found);
    }
}

fn main() {
    let crds = [json!(theirs::Shop::crd()), json!(ours::Shop::crd())];
    for keyword in ["description", "nullable"] {
        let [theirs, ours] = crds.each_ref().map(|crd| {
            let mut found = BTreeSet::new();
            with_keyword(crd, keyword, "", &mut found);
            found
        });
        let lost = Vec::from_iter(theirs.difference(&ours));
        println!("{keyword}: {} with kopium, {} with crds", theirs.len(), ours.len());
        assert!(theirs.len() > 50 && lost.is_empty(), "{lost:#?}");
    }
    for (name, crd) in ["theirs.yaml", "ours.yaml"].into_iter().zip(crds) {
        std::fs::write(name, crds::to_yaml(&crd).unwrap()).unwrap();
    }
}
