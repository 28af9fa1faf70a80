//! `Patch::from`, apply, extract, and apply again.

use crds::ExtractError;
use kube::api::PatchParams;
use serde_json::Value;

use super::oracle::{Node, identity_of};
use super::{Case, Checked, Subject, fields_of, same};

pub const AUTHOR: &str = "author";

impl Subject<'_> {
    pub async fn apply_and_extract(&self, case: &Case) -> Checked {
        let patch = self.kind.patch_from(&case.object)?;
        let live = self.apply(&patch, AUTHOR).await?;
        let extracted = match self.kind.extract(&live, AUTHOR) {
            Err(ExtractError::NoManagedFields) if patch == identity_of(&patch) => return Ok("applied, owning nothing"),
            extracted => extracted?,
        };
        same("extract", &extracted, &self.root().recorded(&patch, &live).unwrap_or_default())?;

        let again = self.apply(&extracted, AUTHOR).await?;
        same("applied again", &fields_of(&again), &fields_of(&live))?;
        if again != live {
            same("applied a third time", &self.apply(&extracted, AUTHOR).await?, &again)?;
            // The server bumps these once, on the second apply. They have a default status.
            if !matches!(live["kind"].as_str(), Some("Gateway" | "GatewayClass" | "ListenerSet")) {
                return Err("applying the extract changed resourceVersion".into());
            }
        }
        Ok(match is_within(&patch, &extracted) {
            true if extracted == patch => "extracted as applied",
            true => "extracted with defaults in atomic values",
            false => "extracted without what the server pruned or did not record",
        })
    }

    pub async fn apply(&self, patch: &Value, manager: &str) -> kube::Result<Value> {
        self.kind.apply(&self.cluster.client, patch, &PatchParams::apply(manager)).await
    }

    pub fn root(&self) -> Node<'_> {
        Node::Root(&self.version["schema"]["openAPIV3Schema"])
    }
}

fn is_within(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(whole)) => {
            part.iter().all(|(key, part)| whole.get(key).is_some_and(|whole| is_within(part, whole)))
        }
        (Value::Array(part), Value::Array(whole)) => {
            part.len() == whole.len() && part.iter().zip(whole).all(|(part, whole)| is_within(part, whole))
        }
        _ => part == whole,
    }
}
