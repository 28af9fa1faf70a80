use std::time::{Duration, Instant};

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Api, PatchParams};
use kube::{Client, ResourceExt, Result};

use super::{ObjectApiExt, failure};

const PATIENCE: Duration = Duration::from_secs(60);
/// The server judges names only after it has replied, so an early refusal may be that of the previous names.
const NAMING_TIME: Duration = Duration::from_secs(5);
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Applies definitions, such as those of `crd()`, and waits until the server has established them all.
///
/// # Errors
///
/// If the server refuses one, if another definition has taken one of its names, or if it is not established
/// within a minute.
pub async fn install_crds(
    client: &Client,
    definitions: impl IntoIterator<Item = CustomResourceDefinition>,
    params: &PatchParams,
) -> Result<()> {
    let (api, mut applied) = (Api::<CustomResourceDefinition>::all(client.clone()), Vec::new());
    for definition in definitions {
        applied.push(api.apply_object(&definition, params).await?);
    }
    let deadline = Instant::now() + PATIENCE;
    for definition in applied.into_iter().filter(|_| !params.dry_run) {
        await_established(&api, definition, deadline).await?;
    }
    Ok(())
}

async fn await_established(
    api: &Api<CustomResourceDefinition>,
    mut definition: CustomResourceDefinition,
    deadline: Instant,
) -> Result<()> {
    let (name, start) = (definition.name_any(), Instant::now());
    loop {
        match condition(&definition, "NamesAccepted", "False") {
            None if condition(&definition, "Established", "True").is_some() => return Ok(()),
            Some(refusal) if start.elapsed() > NAMING_TIME => {
                return Err(failure(&format!("{name}: {refusal}"), "Conflict", 409));
            }
            _ if Instant::now() > deadline => {
                return Err(failure(&format!("{name} was not established within {PATIENCE:?}"), "Timeout", 504));
            }
            _ => tokio::time::sleep(POLL_INTERVAL).await,
        }
        definition = api.get(&name).await?;
    }
}

/// Its message, if the definition has such a condition.
fn condition<'a>(definition: &'a CustomResourceDefinition, r#type: &str, status: &str) -> Option<&'a str> {
    let conditions = definition.status.as_ref()?.conditions.as_ref()?;
    let found = conditions.iter().find(|it| it.type_ == r#type && it.status == status)?;
    Some(found.message.as_deref().unwrap_or_default())
}
