use std::time::{Duration, Instant};

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Api, PatchParams};
use kube::{Client, Result};
use serde_json::Value;

use super::apply::Apply;
use super::endpoint::Endpoint;
use super::published::is_published;
use super::{failure, text_at};

const PATIENCE: Duration = Duration::from_secs(60);
/// The server takes up a definition only after it has replied, and needs far less than this.
const SETTLING_TIME: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Applies definitions, such as those of `crd()`, and waits until the server serves them all as they now are.
///
/// # Errors
///
/// If the server refuses one, if one is being deleted, if another definition has taken one of its names, or if it is not
/// established within a minute.
pub async fn install_crds(
    client: &Client,
    definitions: impl IntoIterator<Item = CustomResourceDefinition>,
    params: &PatchParams,
) -> Result<()> {
    let (endpoint, mut applied) = (Endpoint::of(&Api::<CustomResourceDefinition>::all(client.clone())), Vec::new());
    for mut definition in definitions {
        definition.status = None;
        applied.push(Apply::of_object(&definition)?.send(&endpoint, params).await?.read()?);
    }
    let start = Instant::now();
    for definition in applied.into_iter().filter(|_| !params.dry_run) {
        await_served(client, definition, start).await?;
    }
    Ok(())
}

/// `definition` is the server's reply to an apply at the time `applied`. The result is its latest state.
pub(crate) async fn await_served(client: &Client, mut definition: Value, applied: Instant) -> Result<Value> {
    let endpoint = Endpoint::of(&Api::<CustomResourceDefinition>::all(client.clone()));
    let name = text_at(&definition, "name").unwrap_or_default().to_owned();
    loop {
        let has_settled = applied.elapsed() > SETTLING_TIME;
        if text_at(&definition, "deletionTimestamp").is_some() {
            return Err(failure(&format!("{name} is being deleted, with all its objects"), "Conflict", 409));
        }
        if is_established(&definition) {
            // Until it has taken up a new schema, the server prunes by the old one.
            if definition["metadata"]["generation"] == 1 || has_settled || is_published(client, &definition).await {
                return Ok(definition);
            }
        } else if let Some(refusal) = condition(&definition, "NamesAccepted", "False").filter(|_| has_settled) {
            return Err(failure(&format!("{name}: {refusal}"), "Conflict", 409));
        } else if applied.elapsed() > PATIENCE {
            return Err(failure(&format!("{name} was not established within {PATIENCE:?}"), "Timeout", 504));
        }
        tokio::time::sleep(POLL_INTERVAL).await;
        definition = endpoint.get(&name).await?;
    }
}

pub(crate) fn is_established(definition: &Value) -> bool {
    // The conditions of an update are at first those of the earlier names.
    definition["status"]["acceptedNames"] == definition["spec"]["names"]
        && condition(definition, "Established", "True").is_some()
}

/// Its message, if the definition has such a condition.
fn condition<'a>(definition: &'a Value, r#type: &str, status: &str) -> Option<&'a str> {
    let conditions = definition["status"]["conditions"].as_array()?;
    let found = conditions.iter().find(|it| it["type"] == r#type && it["status"] == status)?;
    Some(found["message"].as_str().unwrap_or_default())
}
