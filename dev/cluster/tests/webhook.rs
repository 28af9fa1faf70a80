//! A conversion webhook, on Resource types and on Patch types.

use std::sync::Arc;

use crds::prelude::*;
use crds_cluster_tests::{Cluster, refusal};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use k8s_openapi::ByteString;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::Api;
use serde_json::{Value, from_slice, from_value, json};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::conditions::by;

crds::crd_types!("tests/webhook.yaml", versions = all);

type Convert = fn(Value) -> serde_json::Result<Value>;

/// Version 2 renames `size` to `seats`.
fn on_resources(object: Value) -> serde_json::Result<Value> {
    Ok(if object["apiVersion"] == v1::Sofa::API_VERSION {
        let v1::Sofa { metadata, spec, .. } = from_value(object)?;
        json!(crds::object!(v2::Sofa { metadata, spec: { seats: spec.size, color: spec.color } }))
    } else {
        let v2::Sofa { metadata, spec, .. } = from_value(object)?;
        json!(crds::object!(v1::Sofa { metadata, spec: { size: spec.seats, color: spec.color } }))
    })
}

fn on_patches(object: Value) -> serde_json::Result<Value> {
    Ok(if object["apiVersion"] == v1::Sofa::API_VERSION {
        let v1::SofaPatch { metadata, spec, .. } = from_value(object)?;
        let spec = spec.map(|it| crds::object!(v2::SofaSpecPatch { seats: it.size, color: it.color }));
        json!(crds::object!(v2::SofaPatch { metadata, spec }))
    } else {
        let v2::SofaPatch { metadata, spec, .. } = from_value(object)?;
        let spec = spec.map(|it| crds::object!(v1::SofaSpecPatch { size: it.seats, color: it.color }));
        json!(crds::object!(v1::SofaPatch { metadata, spec }))
    })
}

#[tokio::test]
async fn on_resource_types_it_serves_reads_and_breaks_an_apply() {
    let message = refusal(apply_in_each_version(on_resources).await).message;
    assert!(message.contains("conversion webhook") && message.contains("missing required field"), "{message}");
}

#[tokio::test]
async fn on_patch_types_it_serves_both() {
    let sofa = apply_in_each_version(on_patches).await.unwrap();
    assert_eq!(json!(sofa.spec), json!({"seats": 3, "color": "red"}));
}

/// Gives the reply to the second apply.
async fn apply_in_each_version(convert: Convert) -> kube::Result<v2::Sofa> {
    let cluster = Cluster::with([v1::Sofa::crd()]).await;
    let mut crd = v1::Sofa::crd();
    crd.spec.conversion = from_value(serve(convert).await).unwrap();
    crds::install_crds(&cluster.client, [crd], &by("setup")).await.unwrap();
    let (old, new) = (Api::<v1::Sofa>::all(cluster.client.clone()), Api::<v2::Sofa>::all(cluster.client.clone()));

    let first = crds::object!(v1::SofaPatch { metadata: { name: "it" }, spec: { size: 2, color: "red" } });
    old.apply(&first, &by("deployer")).await.unwrap();
    let read = async || new.get("it").await.ok().filter(|sofa| sofa.spec.seats == 2);
    crds_cluster_tests::eventually("the webhook is in use", read).await;
    // The server takes out what the manager applied last, and converts the rest.
    let second = crds::object!(v2::SofaPatch { metadata: { name: "it" }, spec: { seats: 3, color: "red" } });
    let reply = new.apply(&second, &by("deployer")).await;

    // The webhook ends with the test, and the server would go on dialling it.
    let no_webhook = kube::api::Patch::Merge(json!({"spec": {"conversion": {"strategy": "None", "webhook": null}}}));
    let definitions = Api::<CustomResourceDefinition>::all(cluster.client.clone());
    old.delete("it", &Default::default()).await.unwrap();
    definitions.patch("sofas.webhook.example.test", &Default::default(), &no_webhook).await.unwrap();
    reply
}

/// Serves on loopback with the API server's own certificate, and gives the `conversion` of a CRD that uses it.
#[expect(deprecated, reason = "kube's default TLS stack is ring, and a second one would make it panic")]
async fn serve(convert: Convert) -> Value {
    let certificate = std::path::PathBuf::from(std::env::var("CRDS_CLUSTER_CA").unwrap());
    let chain = CertificateDer::pem_file_iter(&certificate).unwrap().map(Result::unwrap).collect();
    let key = PrivateKeyDer::from_pem_file(certificate.with_extension("key")).unwrap();
    let tls = TlsAcceptor::from(Arc::new(
        ServerConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, key)
            .unwrap(),
    ));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    let service = hyper::service::service_fn(move |request| review(request, convert));
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let Ok(stream) = tls.accept(stream).await else { continue };
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    });
    let client = json!({"url": url, "caBundle": ByteString(std::fs::read(certificate).unwrap())});
    json!({"strategy": "Webhook", "webhook": {"conversionReviewVersions": ["v1"], "clientConfig": client}})
}

async fn review(request: http::Request<Incoming>, convert: Convert) -> http::Result<http::Response<String>> {
    let mut review: Value = from_slice(&request.collect().await.unwrap().to_bytes()).unwrap();
    let request = review["request"].take();
    let converted: Result<Vec<_>, _> = request["objects"].as_array().unwrap().iter().cloned().map(convert).collect();
    review["response"] = match converted {
        Ok(objects) => json!({"uid": request["uid"], "result": {"status": "Success"}, "convertedObjects": objects}),
        Err(error) => json!({"uid": request["uid"], "result": {"status": "Failure", "message": error.to_string()}}),
    };
    http::Response::builder().header("content-type", "application/json").body(review.to_string())
}
