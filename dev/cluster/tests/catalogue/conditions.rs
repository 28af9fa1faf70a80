//! Two managers report one condition each, on every kind that has conditions.

use crds::ConditionUpdate;
use crds::prelude::*;
use crds_cluster_tests::Cluster;
use crds_corpus::catalogue::{self, Kind};
use futures::{StreamExt, stream};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::{CustomResourceDefinition, JSONSchemaProps};
use kube::api::{DynamicObject, Patch, PatchParams};
use serde_json::{Value, from_value, json};

use super::{Checked, REQUESTS_AT_ONCE, Subject, same, text_of};

const NAME: &str = "reported-on";

#[tokio::test]
async fn both_conditions_survive_and_a_second_pass_changes_nothing() {
    let (cluster, mut kinds) = (Cluster::connect().await, catalogue::kinds());
    kinds.retain(|kind| !(kind.with_condition)(&(kind.blank)().to_string(), holds("Ready")).is_null());
    // Nobody can write to the first. The conditions of the second have a field that is newer than the server.
    kinds.retain(|kind| !["ComponentStatus", "CustomResourceDefinition"].contains(&kind.names.kind.as_str()));
    let samples: Vec<Value> = [include_str!("../built_in.yaml"), include_str!("built_in_with_conditions.yaml")]
        .into_iter()
        .flat_map(|text| crds::from_yaml::<Vec<Value>>(text).unwrap())
        .collect();
    // A definition is installed anew for each of its versions, so those take turns.
    let mut checked = 0;
    while !kinds.is_empty() {
        let mut round = Vec::<Kind>::new();
        for kind in std::mem::take(&mut kinds) {
            let is_same = |it: &Kind| (&it.names.group, &it.names.plural) == (&kind.names.group, &kind.names.plural);
            if round.iter().any(is_same) { &mut kinds } else { &mut round }.push(kind);
        }
        cluster.install(round.iter().filter(|kind| kind.family != "kubernetes").map(with_free_spec)).await;
        let outcomes = stream::iter(&round).map(async |kind| {
            let sample = samples.iter().find(|sample| kind.family == "kubernetes" && sample["kind"] == kind.names.kind);
            let subject = Subject { cluster: &cluster, kind, schema: kind.schema() };
            let outcome = subject.report_twice(sample.cloned().unwrap_or_else(kind.blank)).await;
            outcome.err().map(|fault| format!("{}: {fault:.400}", kind.path))
        });
        let faults: Vec<_> = outcomes.buffer_unordered(REQUESTS_AT_ONCE).filter_map(async |it| it).collect().await;
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        checked += round.len();
    }
    println!("{checked} versions of kinds have conditions");
    assert!(checked > 200);
}

fn holds(r#type: &str) -> ConditionUpdate {
    ConditionUpdate::new(r#type, true, "Fine").with_message("All is well.")
}

/// Many kinds have no real manifest, so the server must take the type's `Default`. The conditions keep their schema.
fn with_free_spec(kind: &Kind) -> CustomResourceDefinition {
    let mut crd = (kind.crd)();
    crd.spec.versions.truncate(1);
    let version = &mut crd.spec.versions[0];
    (version.storage, version.selectable_fields) = (true, None);
    version.subresources.iter_mut().for_each(|subresources| subresources.scale = None);
    let root = version.schema.as_mut().unwrap().open_api_v3_schema.as_mut().unwrap();
    let mut status = root.properties.as_mut().unwrap().remove("status").unwrap();
    status.required = None;
    *root = JSONSchemaProps {
        type_: Some("object".into()),
        properties: Some([("status".into(), status)].into()),
        x_kubernetes_preserve_unknown_fields: Some(true),
        ..Default::default()
    };
    crd
}

impl Subject<'_> {
    async fn report_twice(&self, mut object: Value) -> Checked<()> {
        let name = object["metadata"]["name"].as_str().unwrap_or(NAME).to_owned();
        object["apiVersion"] = self.kind.names.api_version.as_str().into();
        object["metadata"]["name"] = name.as_str().into();
        object["metadata"]["namespace"] = json!(self.kind.is_namespaced.then_some("default"));
        let stale = self.apply(&object, "user").await?;
        let listed =
            self.schema["properties"]["status"]["properties"]["conditions"]["items"]["properties"]["type"].get("enum");
        let types = listed.map_or(["Seen".into(), "Audited".into()], |listed| [0, 1].map(|at| text_of(&listed[at])));

        let mut live = stale.clone();
        for r#type in &types {
            live = self.report(&stale, r#type).await?;
        }
        for r#type in &types {
            if !(self.kind.has_condition)(&live.to_string(), r#type) {
                return Err(format!("{type} is lost or stale: {}", live["status"]).into());
            }
            let again = self.report(&live, r#type).await?;
            // The server's own controllers write to these too.
            if !["APIService", "FlowSchema"].contains(&self.kind.names.kind.as_str()) {
                same("after the second pass", &again, &live)?;
            }
        }
        self.api(&object).delete(&name, &Default::default()).await?;
        Ok(())
    }

    /// As the typed `apply_status` or `apply` does it, under the condition's type as the manager's name.
    async fn report(&self, live: &Value, r#type: &str) -> Checked<Value> {
        let mut patch = (self.kind.with_condition)(&live.to_string(), holds(r#type));
        patch["metadata"]["name"] = live["metadata"]["name"].clone();
        let (api, patch): (_, DynamicObject) = (self.api(live), from_value(patch)?);
        let (name, params) = (text_of(&live["metadata"]["name"]), PatchParams::apply(r#type).force());
        Ok(json!(match (self.kind.shares_status, self.kind.has_status_subresource) {
            (true, true) => api.apply_object_status(&patch, &params).await?,
            (true, false) => api.apply_object(&patch, &params).await?,
            (false, true) => api.patch_status(&name, &params, &Patch::Apply(patch)).await?,
            (false, false) => api.patch(&name, &params, &Patch::Apply(patch)).await?,
        }))
    }
}
