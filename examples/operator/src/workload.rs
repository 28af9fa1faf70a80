//! The built-in objects that run an App.

use crds_types::kubernetes::v1::*;
use kube::ResourceExt;

use crate::App;

fn labels(app: &App) -> [(&'static str, String); 1] {
    [("app.kubernetes.io/name", app.name_any())]
}

pub fn settings(app: &App) -> ConfigMapPatch {
    ConfigMapPatch::new(app.name_any()).with_data(app.spec.settings.iter().flatten())
}

/// It says nothing of `replicas`, so an autoscaler can own that field.
pub fn deployment(app: &App) -> DeploymentPatch {
    let mut container = ContainerPatch::new("app")
        .with_image(&app.spec.image)
        .with_ports([ContainerPort::new(app.spec.port).with_name("http")])
        .with_env_from([
            EnvFromSource::default().with_config_map_ref(ConfigMapEnvSource::default().with_name(app.name_any())),
            EnvFromSource::default().with_secret_ref(SecretEnvSource::default().with_name(app.name_any())),
        ]);
    if let Some(resources) = app.spec.resources.as_deref() {
        container = container.with_resources(resources.clone().into());
    }
    let mut pod = PodSpecPatch::default().with_containers([container]);
    if let Some(tolerations) = &app.spec.tolerations {
        pod = pod.with_tolerations(tolerations.iter().cloned().map(Into::into));
    }
    let template =
        PodTemplateSpecPatch::default().with_metadata(ObjectMeta::default().with_labels(labels(app))).with_spec(pod);
    let selector = LabelSelector::default().with_match_labels(labels(app));
    DeploymentPatch::new(app.name_any())
        .with_spec(DeploymentSpecPatch::default().with_selector(selector).with_template(template))
}

pub fn service(app: &App) -> ServicePatch {
    let port = ServicePort::new(80).with_name("http").with_target_port("http");
    ServicePatch::new(app.name_any())
        .with_spec(ServiceSpecPatch::default().with_selector(labels(app)).with_ports([port]))
}
