//! A shop with its database, its certificate and its route.

use crds::{Desired, object};
use crds_types::cert_manager::v1::{Certificate, Issuer};
use crds_types::external_secrets::v1::ExternalSecret;
use crds_types::gateway::v1::{Gateway, HTTPRoute};
use crds_types::kubernetes::v1::{ConfigMap, Deployment, Namespace, PodDisruptionBudget, Service, ServiceAccount};
use crds_types::postgresql::v1::Cluster;

const HOST: &str = "shop.example.com";

/// All that should exist. Whatever is taken out of here is deleted by the next apply.
pub fn shop(image: &str) -> Desired {
    let labels = [("app.kubernetes.io/name", "shop")];
    Desired::named("shop")
        .in_namespace("shop")
        .with(object!(Namespace { metadata: { name: "shop" } }))
        .with(object!(ServiceAccount { metadata: { name: "shop" } }))
        .with(object!(ConfigMap { metadata: { name: "shop" }, data: { "MODE": "live" } }))
        .with(object!(ExternalSecret {
            metadata: { name: "shop" },
            spec: {
                secret_store_ref: { name: "vault" },
                data: [{ secret_key: "API_TOKEN", remote_ref: { key: "shop" } }],
            },
        }))
        .with(object!(Cluster { metadata: { name: "shop" }, spec: { instances: 2, storage: { size: "1Gi" } } }))
        .kept()
        .with(object!(Deployment {
            metadata: { name: "shop" },
            spec: {
                replicas: 2,
                selector: { match_labels: labels },
                template: {
                    metadata: { labels },
                    spec: {
                        service_account_name: "shop",
                        containers: [{
                            name: "app",
                            image,
                            ports: [{ name: "http", container_port: 8080 }],
                            env_from: [{ config_map_ref: { name: "shop" } }, { secret_ref: { name: "shop" } }],
                            resources: { limits: { "cpu": 1, "memory": "1Gi" } },
                        }],
                    },
                },
            },
        }))
        .with(object!(PodDisruptionBudget {
            metadata: { name: "shop" },
            spec: { min_available: 1, selector: { match_labels: labels } },
        }))
        .with(object!(Service {
            metadata: { name: "shop" },
            spec: { selector: labels, ports: [{ port: 80, target_port: "http" }] },
        }))
        .with(object!(Issuer { metadata: { name: "shop" }, spec: { self_signed: {} } }))
        .with(object!(Certificate {
            metadata: { name: "shop" },
            spec: { secret_name: "shop-tls", dns_names: [HOST], issuer_ref: { name: "shop" } },
        }))
        .with(object!(Gateway {
            metadata: { name: "shop" },
            spec: {
                gateway_class_name: "public",
                listeners: [{ name: "web", port: 443, protocol: "HTTPS", tls: { certificate_refs: [{ name: "shop-tls" }] } }],
            },
        }))
        .with(object!(HTTPRoute {
            metadata: { name: "shop" },
            spec: {
                parent_refs: [{ name: "shop" }],
                hostnames: [HOST],
                rules: [{ backend_refs: [{ name: "shop", port: 80 }] }],
            },
        }))
}
