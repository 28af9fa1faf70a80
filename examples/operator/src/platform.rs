//! The custom resources through which an App gets its route, certificate, secret and database.

use crds_types::cert_manager::v1::*;
use crds_types::external_secrets::v1::*;
use crds_types::gateway::v1::*;
use crds_types::postgresql::v1::*;
use kube::ResourceExt;

use crate::App;

pub fn route(app: &App) -> HTTPRoutePatch {
    let backend = HTTPRouteSpecRulesBackendRefs::new(app.name_any()).with_port(80);
    let spec = HTTPRouteSpecPatch::default()
        .with_parent_refs([HTTPRouteSpecParentRefs::new("public").with_namespace("gateways")])
        .with_hostnames([&app.spec.host])
        .with_rules([HTTPRouteSpecRules::default().with_backend_refs([backend])]);
    HTTPRoutePatch::new(app.name_any()).with_spec(spec)
}

pub fn certificate(app: &App) -> CertificatePatch {
    let issuer = CertificateSpecIssuerRef::new("public").with_kind("ClusterIssuer");
    let spec = CertificateSpec::new(issuer, format!("{}-tls", app.name_any())).with_dns_names([&app.spec.host]);
    CertificatePatch::new(app.name_any()).with_spec(spec.into())
}

pub fn secret(app: &App) -> ExternalSecretPatch {
    let store = ExternalSecretSpecSecretStoreRef::default().with_name("vault");
    let token = ExternalSecretSpecData::new(ExternalSecretSpecDataRemoteRef::new(app.name_any()), "API_TOKEN");
    let spec = ExternalSecretSpec::default().with_secret_store_ref(store).with_data([token]);
    ExternalSecretPatch::new(app.name_any()).with_spec(spec.into())
}

pub fn database(app: &App) -> ClusterPatch {
    let storage = ClusterSpecStorage::default().with_size(app.spec.database_size.as_deref().unwrap_or("1Gi"));
    let mut spec = ClusterSpec::default().with_instances(2).with_storage(storage);
    if let Some(resources) = app.spec.resources.as_deref() {
        spec = spec.with_resources(resources.clone().into());
    }
    if let Some(tolerations) = &app.spec.tolerations {
        spec = spec.with_affinity(
            ClusterSpecAffinity::default().with_tolerations(tolerations.iter().cloned().map(Into::into)),
        );
    }
    ClusterPatch::new(app.name_any()).with_spec(spec.into())
}
