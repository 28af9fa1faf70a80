use std::time::{Duration, Instant};

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{Api, PatchParams};
use kube::core::Status;
use kube::{Client, Error, ResourceExt, Result};

use super::ObjectApiExt;

const PATIENCE: Duration = Duration::from_secs(60);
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
    let start = Instant::now();
    for mut definition in applied.into_iter().filter(|_| !params.dry_run) {
        while !is_established(&definition)? {
            if start.elapsed() > PATIENCE {
                let message = format!("{} was not established within {PATIENCE:?}", definition.name_any());
                return Err(Error::Api(Status::failure(&message, "Timeout").with_code(504).boxed()));
            }
            tokio::time::sleep(POLL_INTERVAL).await;
            definition = api.get(&definition.name_any()).await?;
        }
    }
    Ok(())
}

fn is_established(definition: &CustomResourceDefinition) -> Result<bool> {
    let conditions = || definition.status.iter().flat_map(|status| status.conditions.iter().flatten());
    match conditions().find(|it| it.type_ == "NamesAccepted" && it.status == "False") {
        Some(refused) => {
            let message = format!("{}: {}", definition.name_any(), refused.message.as_deref().unwrap_or_default());
            Err(Error::Api(Status::failure(&message, "Conflict").with_code(409).boxed()))
        }
        None => Ok(conditions().any(|it| it.type_ == "Established" && it.status == "True")),
    }
}
