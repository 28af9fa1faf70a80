//! Every version of every catalogue kind behind one trait, so that only these few lines are generic.

use std::marker::PhantomData;

use crds::CustomResource;
use crds::prelude::*;
use futures::future::LocalBoxFuture;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use k8s_openapi::{ClusterResourceScope, NamespaceResourceScope};
use kube::api::{ApiResource, ListParams, ObjectList, PatchParams, PostParams};
use kube::{Api, Client, CustomResourceExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

type Reply<'a> = LocalBoxFuture<'a, kube::Result<Value>>;

/// Each method goes through the generated types, and gives their JSON.
pub trait Kind {
    fn crd(&self) -> CustomResourceDefinition;
    fn resource(&self) -> ApiResource;
    fn create<'a>(&self, client: &'a Client, object: &'a Value) -> Reply<'a>;
    fn get<'a>(&self, client: &'a Client, object: &'a Value) -> Reply<'a>;
    /// Lists all namespaces into kube's list, and converts that to ours.
    fn list<'a>(&self, client: &'a Client, params: &'a ListParams) -> Reply<'a>;
    fn read_list(&self, list: &Value) -> kube::Result<Value>;
    fn patch_from(&self, object: &Value) -> kube::Result<Value>;
    fn apply<'a>(&self, client: &'a Client, patch: &'a Value, params: &'a PatchParams) -> Reply<'a>;
    fn extract(&self, live: &Value, manager: &str) -> Result<Value, crds::ExtractError>;
}

/// Each custom kind, with the name of its family.
#[allow(deprecated)]
pub fn kinds() -> Vec<(&'static str, &'static dyn Kind)> {
    let mut kinds = Vec::<(_, &dyn Kind)>::new();
    macro_rules! push {
        ($family:ident, $version:ident, $kind:ident, $resource:ty, $list:ty, $patch:ty) => {
            kinds.push((stringify!($family), &Typed::<$resource>(PhantomData)));
        };
    }
    crds_types::for_each_kind!(push);
    kinds.retain(|(family, _)| *family != "kubernetes");
    kinds
}

struct Typed<K>(PhantomData<K>);

impl<K> Kind for Typed<K>
where
    K: CustomResource<Scope: Scope<K>, List: From<ObjectList<K>>> + CustomResourceExt,
{
    fn crd(&self) -> CustomResourceDefinition {
        <K as CustomResourceExt>::crd()
    }

    fn resource(&self) -> ApiResource {
        K::api_resource()
    }

    fn create<'a>(&self, client: &'a Client, object: &'a Value) -> Reply<'a> {
        Box::pin(async move { write(&api::<K>(client, object).create(&PostParams::default(), &read(object)?).await?) })
    }

    fn get<'a>(&self, client: &'a Client, object: &'a Value) -> Reply<'a> {
        Box::pin(async move { write(&api::<K>(client, object).get(metadata(object, "name")).await?) })
    }

    fn list<'a>(&self, client: &'a Client, params: &'a ListParams) -> Reply<'a> {
        Box::pin(async move { write(&K::List::from(Api::<K>::all(client.clone()).list(params).await?)) })
    }

    fn read_list(&self, list: &Value) -> kube::Result<Value> {
        write(&read::<K::List>(list)?)
    }

    fn patch_from(&self, object: &Value) -> kube::Result<Value> {
        write(&K::Patch::from(read::<K>(object)?))
    }

    fn apply<'a>(&self, client: &'a Client, patch: &'a Value, params: &'a PatchParams) -> Reply<'a> {
        Box::pin(async move { write(&api::<K>(client, patch).apply(&read(patch)?, params).await?) })
    }

    fn extract(&self, live: &Value, manager: &str) -> Result<Value, crds::ExtractError> {
        Ok(write(&read::<K>(live).unwrap().extract(manager)?).unwrap())
    }
}

trait Scope<K> {
    fn api(client: Client, namespace: &str) -> Api<K>;
}

impl<K: CustomResource<Scope = Self>> Scope<K> for NamespaceResourceScope {
    fn api(client: Client, namespace: &str) -> Api<K> {
        Api::namespaced(client, namespace)
    }
}

impl<K: CustomResource> Scope<K> for ClusterResourceScope {
    fn api(client: Client, _: &str) -> Api<K> {
        Api::all(client)
    }
}

fn api<K: CustomResource<Scope: Scope<K>>>(client: &Client, object: &Value) -> Api<K> {
    K::Scope::api(client.clone(), metadata(object, "namespace"))
}

fn metadata<'a>(object: &'a Value, key: &str) -> &'a str {
    object["metadata"][key].as_str().unwrap_or_default()
}

fn read<T: DeserializeOwned>(json: &Value) -> kube::Result<T> {
    T::deserialize(json).map_err(kube::Error::SerdeError)
}

fn write(value: &impl Serialize) -> kube::Result<Value> {
    serde_json::to_value(value).map_err(kube::Error::SerdeError)
}
