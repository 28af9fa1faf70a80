//! The server that `dev/scripts/with-cluster` starts.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{env, fs, io, thread};

use crds_schema::Crd;
use crds_validate::Validator;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::tls::{PemItem, RootCerts, TlsConfig, parse_pem};

use crate::compare::{Answer, disagreement, has_status_subresource};

const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
const TRIAL: &str = "?dryRun=All&fieldValidation=Strict";

pub struct Cluster {
    agent: Agent,
    url: String,
    token: String,
}

impl Cluster {
    pub fn connect() -> Self {
        let variable = |name| env::var(name).expect("run this test under dev/scripts/with-cluster");
        let pem = fs::read(variable("CRDS_CLUSTER_CA")).unwrap();
        let roots = parse_pem(&pem).filter_map(|item| match item.unwrap() {
            PemItem::Certificate(certificate) => Some(certificate),
            _ => None,
        });
        #[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::from(roots))
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder().tls_config(tls.build()).proxy(None).http_status_as_error(false);
        Self { agent: config.build().into(), url: variable("CRDS_CLUSTER_URL"), token: variable("CRDS_CLUSTER_TOKEN") }
    }

    fn send(&self, method: &str, path: &str, body: &Value) -> Answer {
        let request = ureq::http::Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = request.header("Authorization", format!("Bearer {}", self.token));
        let request = request.header("Content-Type", "application/json").body(body.to_string());
        let mut response = match self.agent.run(request.unwrap()) {
            // The server hangs up if its handler panics, as it does on some unsound CRDs.
            Err(ureq::Error::Io(error)) if error.kind() == io::ErrorKind::UnexpectedEof => {
                return Answer::Refused(vec![json!({"message": "the server hung up"})]);
            }
            response => response.unwrap(),
        };
        let text = response.body_mut().with_config().limit(1 << 30).read_to_string().unwrap();
        let reply: Value = serde_json::from_str(&text).unwrap_or_else(|_| json!({"message": text}));
        match (response.status().is_success(), reply["details"]["causes"].as_array()) {
            (true, _) => Answer::Accepted(reply),
            (false, Some(causes)) => Answer::Refused(causes.clone()),
            (false, None) => Answer::Refused(vec![json!({"message": reply["message"]})]),
        }
    }

    /// Tries to create a CRD, and stores nothing. `Err` holds what the server says against it.
    pub fn try_definition(&self, crd: &Value) -> Result<(), Vec<Value>> {
        // Another test may have installed this name. The server finds that out after it has validated.
        let is_taken =
            format!("customresourcedefinitions.apiextensions.k8s.io {} already exists", crd["metadata"]["name"]);
        match self.send("POST", &format!("{DEFINITIONS}{TRIAL}"), crd) {
            Answer::Refused(causes) if causes[0]["message"] != is_taken => Err(causes),
            _ => Ok(()),
        }
    }

    /// The kinds of an OpenAPI document that the server publishes, such as `apis/apps/v1`, once it does.
    pub fn published(&self, group_version: &str) -> Vec<Crd> {
        let document = self.wait_for(&format!("/openapi/v3/{group_version}"));
        crds_schema::load(&document.to_string()).unwrap()
    }

    pub fn wait_for(&self, path: &str) -> Value {
        for _ in 0..2_000 {
            if let Answer::Accepted(reply) = self.send("GET", path, &Value::Null) {
                return reply;
            }
            thread::sleep(Duration::from_millis(50));
        }
        panic!("{path} is not served");
    }

    /// Tries to create an object, and stores nothing.
    pub fn try_object(&self, collection: &str, object: &Value) -> Answer {
        self.send("POST", &format!("{collection}{TRIAL}"), object)
    }

    /// Installs one version of a CRD in a group of its own. Beside it goes a storage version that
    /// allows anything, through which objects are stored that the schema would refuse.
    pub fn install(&self, crd: &Value, version: &str) -> Installed<'_> {
        static GROUPS: AtomicUsize = AtomicUsize::new(0);
        let group = format!("p{}-{}.example.com", std::process::id(), GROUPS.fetch_add(1, Ordering::Relaxed));
        let spec = &crd["spec"];
        let tried = spec["versions"].as_array().unwrap().iter().find(|it| it["name"] == version).unwrap();
        let anything = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let definition = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("objects.{group}")},
            "spec": {
                "group": group,
                "names": {"kind": spec["names"]["kind"], "plural": "objects"},
                "scope": spec["scope"],
                "versions": [
                    {"name": "v1", "served": true, "storage": false, "schema": tried["schema"], "subresources": tried["subresources"]},
                    {"name": "lax", "served": true, "storage": true, "schema": {"openAPIV3Schema": anything}},
                ],
            },
        });
        if let Answer::Refused(causes) = self.send("POST", DEFINITIONS, &definition) {
            panic!("the server refuses the CRD: {}", Value::from(causes));
        }
        Installed {
            cluster: self,
            validator: Validator::new(&definition, "v1").unwrap(),
            has_status_subresource: has_status_subresource(&definition, "v1"),
            original_api_version: format!("{}/{version}", spec["group"].as_str().unwrap()),
            group,
            definition,
        }
    }
}

pub struct Installed<'a> {
    cluster: &'a Cluster,
    validator: Validator,
    has_status_subresource: bool,
    original_api_version: String,
    group: String,
    definition: Value,
}

pub struct Outcome {
    pub accepted: bool,
    pub disagreement: Option<String>,
}

impl Installed<'_> {
    pub fn schema(&self) -> &Value {
        &self.definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]
    }

    pub fn wait_until_served(&self) {
        self.cluster.wait_for(&format!("/apis/{}/v1/objects", self.group));
    }

    /// From here on, our verdicts come from the server's OpenAPI document and not from the CRD.
    pub fn judge_as_published(&mut self) {
        let published = self.cluster.published(&format!("apis/{}/v1", self.group));
        self.validator = Validator::new(published[0].json(), "v1").unwrap();
    }

    pub fn create(&self, object: &Value) -> Outcome {
        let object = self.regrouped(object);
        let answer = self.cluster.send("POST", &format!("{}{TRIAL}", self.collection("v1", &object)), &object);
        self.outcome(&object, None, &answer)
    }

    /// `None` if the server cannot store `old` or read it back, as with bad metadata.
    pub fn update(&self, object: &Value, old: &Value) -> Option<Outcome> {
        // The server defaults a stored object by the storage version's schema, here the lax one.
        let mut old = old.clone();
        self.validator.apply_defaults(&mut old);
        old["apiVersion"] = format!("{}/lax", self.group).into();
        let lax = self.collection("lax", &old);
        let Answer::Accepted(mut old) = self.cluster.send("POST", &lax, &old) else { return None };
        old["apiVersion"] = format!("{}/v1", self.group).into();
        let name = old["metadata"]["name"].as_str().unwrap();

        let mut object = self.regrouped(object);
        if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
            metadata.insert("resourceVersion".to_owned(), old["metadata"]["resourceVersion"].clone());
        }
        let path = format!("{}/{name}", self.collection("v1", &old));
        let answer = self.cluster.send("PUT", &format!("{path}{TRIAL}"), &object);
        let is_readable = || matches!(self.cluster.send("GET", &path, &Value::Null), Answer::Accepted(_));
        let outcome = Some(self.outcome(&object, Some(&old), &answer));
        let outcome = outcome.filter(|outcome| outcome.disagreement.is_none() || is_readable());

        // Finalizers would keep the name taken.
        let mut released = old.clone();
        released["apiVersion"] = format!("{}/lax", self.group).into();
        if released["metadata"].as_object_mut().unwrap().remove("finalizers").is_some() {
            self.cluster.send("PUT", &format!("{lax}/{name}"), &released);
        }
        let deleted = self.cluster.send("DELETE", &format!("{lax}/{name}"), &json!({}));
        assert!(matches!(deleted, Answer::Accepted(_)), "{deleted:?}");
        outcome
    }

    fn outcome(&self, object: &Value, old: Option<&Value>, answer: &Answer) -> Outcome {
        let found = disagreement(&self.validator, object, old, answer, self.has_status_subresource);
        let from = old.map(|old| format!("\n  from {}", without_managers(old))).unwrap_or_default();
        Outcome {
            accepted: matches!(answer, Answer::Accepted(_)),
            disagreement: found.map(|found| format!("{found}\n  for {object}{from}")),
        }
    }

    fn regrouped(&self, object: &Value) -> Value {
        let mut object = object.clone();
        if object["apiVersion"] == self.original_api_version {
            object["apiVersion"] = format!("{}/v1", self.group).into();
        }
        object
    }

    fn collection(&self, version: &str, object: &Value) -> String {
        let fits_in_path = |name: &&str| {
            (1..100).contains(&name.len()) && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
        };
        let scope = match object["metadata"]["namespace"].as_str().filter(fits_in_path) {
            _ if self.definition["spec"]["scope"] == "Cluster" => String::new(),
            namespace => format!("/namespaces/{}", namespace.unwrap_or("default")),
        };
        format!("/apis/{}/{version}{scope}/objects", self.group)
    }
}

fn without_managers(object: &Value) -> Value {
    let mut object = object.clone();
    object["metadata"]["managedFields"].take();
    object
}
