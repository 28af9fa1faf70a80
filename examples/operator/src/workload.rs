//! The built-in objects that run an App.

use crds::object;
use crds_types::kubernetes::v1::{ConfigMap, Deployment, Service};
use kube::ResourceExt;

use crate::App;

fn labels(app: &App) -> [(&'static str, String); 1] {
    [("app.kubernetes.io/name", app.name_any())]
}

pub fn settings(app: &App) -> ConfigMap {
    object!(ConfigMap { metadata: { name: app.name_any() }, data: &app.spec.settings })
}

/// It says nothing of `replicas`, so an autoscaler can own that field.
pub fn deployment(app: &App) -> Deployment {
    let name = &app.name_any();
    object!(Deployment {
        metadata: { name },
        spec: {
            selector: { match_labels: labels(app) },
            template: {
                metadata: { labels: labels(app) },
                spec: {
                    containers: [{
                        name: "app",
                        image: &app.spec.image,
                        ports: [{ name: "http", container_port: app.spec.port }],
                        env_from: [{ config_map_ref: { name } }, { secret_ref: { name } }],
                        resources: &app.spec.resources,
                    }],
                    tolerations: &app.spec.tolerations,
                },
            },
        },
    })
}

pub fn service(app: &App) -> Service {
    object!(Service {
        metadata: { name: app.name_any() },
        spec: { selector: labels(app), ports: [{ name: "http", port: 80, target_port: "http" }] },
    })
}
