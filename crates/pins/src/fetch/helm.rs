//! Renders a chart with the user's own `helm`.
//!
//! A source may come from a cloned project, so it reaches helm as data only: each part is the value
//! of an option that runs nothing, no shell is involved, and helm is shown no plugins.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::net::IpAddr;
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Network, Server, read_file, read_limited};
use crate::source::{ChartLocation, split_port};
use crate::{Chart, FetchError};

pub(super) fn render(chart: &Chart, network: &dyn Network) -> Result<Vec<u8>, FetchError> {
    // In an empty folder, helm cannot take a chart's name for a local one.
    let scratch = tempfile::tempdir()?;
    let scratch = scratch.path();
    let mut options = value_options(chart, scratch)?;
    let mut variables = Vec::new();
    let name: OsString = match &chart.location {
        ChartLocation::Repository { url, name, version } => {
            options.extend([format!("--repo={}", url.with_credentials()), format!("--version={version}")]);
            variables = network.variables_for_helm()?;
            name.into()
        }
        ChartLocation::Registry { name, version } => {
            options.push(format!("--version={version}"));
            variables = network.variables_for_helm()?;
            format!("oci://{name}").into()
        }
        ChartLocation::Archive(url) => {
            fs::write(scratch.join("chart.tgz"), network.download(url, Server::Origin)?)?;
            "./chart.tgz".into()
        }
        ChartLocation::Local(path) => path.canonicalize()?.into(),
    };
    let template = |more: &[&str]| {
        let mut helm = Command::new("helm");
        // The namespace is fixed, since a kubeconfig's would give each machine other files.
        helm.args(["template", "--include-crds", "--namespace=default"]).args(&options).args(more);
        helm.args(["--", "release-name"]).arg(&name).envs(variables.iter().cloned());
        helm.env("HELM_PLUGINS", scratch.join(".no-plugins")).env("KUBECONFIG", scratch.join(".no-cluster"));
        run(&mut helm, scratch)
    };
    let rendered = match template(&[]) {
        // As Docker does, allow a registry on this machine to have no TLS.
        Err(FetchError::Helm(message)) if is_local_registry(chart) && message.contains("HTTP response to HTTPS") => {
            template(&["--plain-http"])
        }
        rendered => rendered,
    };
    rendered.map_err(|error| match (error, chart.location.url()) {
        (FetchError::Helm(message), Some(url)) => FetchError::Helm(url.hide_secret_in(&message)),
        (error, _) => error,
    })
}

fn value_options(chart: &Chart, scratch: &Path) -> Result<Vec<String>, FetchError> {
    let mut options = Vec::new();
    for (index, path) in chart.values.files.iter().enumerate() {
        // Helm cuts `--values` at commas and fetches URLs, so it gets a copy under a plain name.
        let copy = format!(".values-{index}.yaml");
        let bytes = if path.is_file() { read_file(path) } else { Err(FetchError::NotFound) };
        let bytes =
            bytes.map_err(|cause| FetchError::Transport(format!("the values in {}: {cause}", path.display())))?;
        fs::write(scratch.join(&copy), bytes)?;
        options.push(format!("--values={copy}"));
    }
    options.extend(chart.values.set.iter().map(|setting| format!("--set={setting}")));
    options.extend(chart.values.kube_version.iter().map(|version| format!("--kube-version={version}")));
    Ok(options)
}

fn is_local_registry(chart: &Chart) -> bool {
    let ChartLocation::Registry { name, .. } = &chart.location else { return false };
    let (host, _) = split_port(name.split('/').next().unwrap_or_default());
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn run(helm: &mut Command, scratch: &Path) -> Result<Vec<u8>, FetchError> {
    let messages = scratch.join(".messages");
    helm.current_dir(scratch).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&messages)?);
    let mut child = helm.spawn().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => FetchError::NoHelm,
        _ => FetchError::Helm(error.to_string()),
    })?;
    // Past the limit the pipe is closed, which ends helm.
    let output = read_limited(child.stdout.take().expect("it was piped"));
    let status = child.wait()?;
    if output.is_ok() && !status.success() {
        let message = String::from_utf8_lossy(&read_file(&messages)?).trim().to_owned();
        return Err(FetchError::Helm(if message.is_empty() { status.to_string() } else { message }));
    }
    output
}
