//! Renders a chart with the user's own `helm`.
//!
//! A source may come from a cloned project, so it reaches helm as data only: each part is the value
//! of an option that runs nothing, no shell is involved, and helm is shown no plugins.

use std::fs::{self, File};
use std::io;
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crds_yaml::Scalars;
use tempfile::TempDir;

use super::read_file;
use crate::network::{Network, Server, read_limited};
use crate::source::{ChartLocation, split_port};
use crate::{Chart, FetchError};

/// The one template of a chart that tells which Kubernetes helm renders for. Releases of helm differ in what
/// they make of `1.30` and of `1.30.2-gke.1`, but not of three numbers.
const KUBE_VERSION_TEMPLATE: &str = r#"
{{- $it := .Capabilities.KubeVersion.Version | regexFind "[0-9]+(\\.[0-9]+){0,2}" | semver }}
version: "{{ $it.Major }}.{{ $it.Minor }}.{{ $it.Patch }}"
"#;

/// Renders the chart as it is spelled.
pub(super) fn render(chart: &Chart, network: &dyn Network) -> Result<Vec<u8>, FetchError> {
    let helm = Helm::new()?;
    helm.template(&helm.obtain(chart, network)?, &value_options(chart, helm.scratch.path())?)
}

/// Renders the chart, and spells it so that any helm renders the same again, whatever is released later.
pub(super) fn render_exactly(chart: &Chart, network: &dyn Network) -> Result<(Chart, Vec<u8>), FetchError> {
    let helm = Helm::new()?;
    let mut local = helm.obtain(chart, network)?;
    let mut exact = chart.clone();
    // A repository also gives `1.2.0+8` for `1.2.0`. A registry goes by a tag, which the chart need not repeat.
    if chart.has_range() || matches!(chart.location, ChartLocation::Repository { .. }) {
        let version = version_in(&helm.run(helm.command().args(["show", "chart", "--"]).arg(&local))?)?;
        exact = chart.at(&version).map_err(|cause| FetchError::Helm(cause.to_string()))?;
    }
    // The release must be there under the name that is recorded.
    if exact != *chart {
        local = helm.obtain(&exact, network)?;
    }
    exact.values.kube_version = Some(helm.kube_version(chart)?);
    let rendered = helm.template(&local, &value_options(&exact, helm.scratch.path())?)?;
    Ok((exact, rendered))
}

struct Helm {
    /// In an empty folder, helm cannot take a chart's name for a local one.
    scratch: TempDir,
}

impl Helm {
    fn new() -> io::Result<Self> {
        Ok(Self { scratch: tempfile::tempdir()? })
    }

    /// The chart as a folder or an archive on this machine.
    fn obtain(&self, chart: &Chart, network: &dyn Network) -> Result<PathBuf, FetchError> {
        match &chart.location {
            ChartLocation::Repository { url, name, version } => {
                let options = [&*format!("--repo={}", url.with_credentials()), &format!("--version={version}")];
                self.pull(name, &options, network).map_err(|error| match error {
                    FetchError::Helm(message) => FetchError::Helm(url.hide_secret_in(&message)),
                    error => error,
                })
            }
            ChartLocation::Registry { name, version } => {
                let (address, version) = (format!("oci://{name}"), format!("--version={version}"));
                match self.pull(&address, &[&version], network) {
                    // As Docker does, allow a registry on this machine to have no TLS.
                    Err(FetchError::Helm(message)) if is_local(name) && message.contains("HTTP response to HTTPS") => {
                        self.pull(&address, &[&version, "--plain-http"], network)
                    }
                    pulled => pulled,
                }
            }
            ChartLocation::Archive(url) => {
                let archive = self.scratch.path().join(".chart.tgz");
                fs::write(&archive, network.download(url, Server::Origin)?)?;
                Ok(archive)
            }
            ChartLocation::Local(path) => Ok(path.canonicalize()?),
        }
    }

    fn pull(&self, name: &str, options: &[&str], network: &dyn Network) -> Result<PathBuf, FetchError> {
        let folder = tempfile::tempdir_in(&self.scratch)?.keep();
        let mut helm = self.command();
        helm.args(["pull", "--destination"]).arg(&folder).args(options).args(["--", name]);
        self.run(helm.envs(network.variables_for_helm()?))?;
        let archive = folder.read_dir()?.next().ok_or_else(|| FetchError::Helm("it pulled no chart".to_owned()))?;
        Ok(archive?.path())
    }

    fn kube_version(&self, chart: &Chart) -> Result<String, FetchError> {
        let probe = self.scratch.path().join(".probe");
        fs::create_dir_all(probe.join("templates"))?;
        fs::write(probe.join("Chart.yaml"), "{apiVersion: v2, name: probe, version: 1.0.0}")?;
        fs::write(probe.join("templates/version.yaml"), KUBE_VERSION_TEMPLATE)?;
        version_in(&self.template(&probe, kube_version_option(chart).as_slice())?)
    }

    fn template(&self, chart: &Path, options: &[String]) -> Result<Vec<u8>, FetchError> {
        let mut helm = self.command();
        // The namespace is fixed, since a kubeconfig's would give each machine other files.
        helm.args(["template", "--include-crds", "--namespace=default"]).args(options);
        self.run(helm.args(["--", "release-name"]).arg(chart))
    }

    fn command(&self) -> Command {
        let (mut helm, scratch) = (Command::new("helm"), self.scratch.path());
        helm.env("HELM_PLUGINS", scratch.join(".no-plugins")).env("KUBECONFIG", scratch.join(".no-cluster"));
        helm.current_dir(scratch);
        helm
    }

    fn run(&self, helm: &mut Command) -> Result<Vec<u8>, FetchError> {
        let messages = self.scratch.path().join(".messages");
        helm.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&messages)?);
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
}

/// The `version` of the YAML that helm printed.
fn version_in(output: &[u8]) -> Result<String, FetchError> {
    let text = String::from_utf8_lossy(output);
    let documents = crds_yaml::read_documents(&text, Scalars::AsWritten).unwrap_or_default();
    let version = documents.iter().find_map(|document| document.value["version"].as_str());
    version.map(str::to_owned).ok_or_else(|| FetchError::Helm("it printed no version".to_owned()))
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
    options.extend(kube_version_option(chart));
    Ok(options)
}

fn kube_version_option(chart: &Chart) -> Option<String> {
    chart.values.kube_version.as_ref().map(|version| format!("--kube-version={version}"))
}

/// `name` is `HOST/PATH`.
fn is_local(name: &str) -> bool {
    let (host, _) = split_port(name.split('/').next().unwrap_or_default());
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}
