//! Ready-made Rust types for the CRDs that most clusters run.
//!
//! Each family is a Cargo feature and a module of the same name, with one module in it for each API
//! version: `crds_types::gateway::v1::ListenerSet`. None is on by default, and `full` turns on all.
//! The types are those of [`crds::crd_types!`], and [`prelude`] gives them their metadata methods.
//!
//! The upstream files have licences of their own. **MinIO's are AGPL, and cloudflare-operator's GPL.**
//! A family that is off puts nothing in your program.
//!
#![doc = include_str!(concat!(env!("OUT_DIR"), "/families.md"))]

pub use crds::prelude;

include!(concat!(env!("OUT_DIR"), "/kinds.rs"));

macro_rules! families {
    ($($module:ident: $feature:literal, $files:tt;)*) => {$(
        #[cfg(feature = $feature)]
        #[doc = include_str!(concat!(env!("OUT_DIR"), "/", $feature, ".md"))]
        pub mod $module {
            crds::crd_types!($files, versions = all);
        }
    )*};
}

families! {
    argoproj: "argoproj", "$OUT_DIR/argoproj";
    cert_manager: "cert_manager", "$OUT_DIR/cert_manager";
    cilium: "cilium", "$OUT_DIR/cilium";
    cloudflare_operator: "cloudflare_operator", "$OUT_DIR/cloudflare_operator";
    envoy_gateway: "envoy_gateway", "$OUT_DIR/envoy_gateway";
    external_secrets: "external_secrets", "$OUT_DIR/external_secrets";
    externaldns: "externaldns", "$OUT_DIR/externaldns";
    gateway: "gateway", "$OUT_DIR/gateway";
    gateway_experimental: "gateway_experimental", "$OUT_DIR/gateway_experimental";
    kubernetes: "kubernetes", "$OUT_DIR/kubernetes";
    kyverno: "kyverno", "$OUT_DIR/kyverno";
    minio: "minio", "$OUT_DIR/minio";
    postgresql: "postgresql", "$OUT_DIR/postgresql";
    velero: "velero", "$OUT_DIR/velero";
}
