//! The custom resources through which an App gets its route, certificate, secret and database.

use crds::object;
use crds_types::cert_manager::v1::Certificate;
use crds_types::external_secrets::v1::ExternalSecret;
use crds_types::gateway::v1::HTTPRoute;
use crds_types::postgresql::v1::Cluster;
use kube::ResourceExt;

use crate::App;

pub fn route(app: &App) -> HTTPRoute {
    object!(HTTPRoute {
        metadata: { name: app.name_any() },
        spec: {
            parent_refs: [{ name: "public", namespace: "gateways" }],
            hostnames: [&app.spec.host],
            rules: [{ backend_refs: [{ name: app.name_any(), port: 80 }] }],
        },
    })
}

pub fn certificate(app: &App) -> Certificate {
    object!(Certificate {
        metadata: { name: app.name_any() },
        spec: {
            issuer_ref: { name: "public", kind: "ClusterIssuer" },
            secret_name: format!("{}-tls", app.name_any()),
            dns_names: [&app.spec.host],
        },
    })
}

pub fn secret(app: &App) -> ExternalSecret {
    object!(ExternalSecret {
        metadata: { name: app.name_any() },
        spec: {
            secret_store_ref: { name: "vault" },
            data: [{ secret_key: "API_TOKEN", remote_ref: { key: app.name_any() } }],
        },
    })
}

pub fn database(app: &App) -> Cluster {
    object!(Cluster {
        metadata: { name: app.name_any() },
        spec: {
            instances: 2,
            storage: { size: app.spec.database_size.as_deref().unwrap_or("1Gi") },
            resources: &app.spec.resources,
            affinity: { tolerations: &app.spec.tolerations },
        },
    })
}
