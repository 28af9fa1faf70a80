//! Charts from a repository, a registry and the disk.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

use crds_pins::Digest;
use serde_json::json;

use super::search_path;
use crate::fixtures::{crd, gadget};
use crate::released_project::released;
use crate::sandbox::{Run, Sandbox};
use crate::server::{Server, reply, send, send_file};

const SWITCH: &str = "--set crds.enabled=true";

/// A project with the chart `shop` in `chart`, and its releases 1.0.0 and 2.0.0 in `site`.
struct Project(Sandbox);

impl Project {
    /// Gadget lies in `crds/`. Widget is a template behind a switch, with the field `size` or, in 2.0.0, `colour`.
    fn new() -> Self {
        let project = Self(Sandbox::new());
        for (version, field) in [("2.0.0", "colour"), ("1.0.0", "size")] {
            let widget = crd("Widget", " {{ .Values.field }}");
            project.0.write("chart/Chart.yaml", format!("apiVersion: v2\nname: shop\nversion: {version}\n"));
            project.0.write("chart/values.yaml", format!("crds: {{enabled: false}}\nfield: {field}\n"));
            project.0.write("chart/crds/gadget.yaml", gadget());
            project.0.write(
                "chart/templates/widget.yaml",
                format!("{{{{- if .Values.crds.enabled }}}}\n{widget}{{{{- end }}}}"),
            );
            project.helm("package chart --destination site");
        }
        project.helm("repo index site");
        project
    }

    fn environment<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("PATH", search_path()).env("HOME", self.0.path("home"))
    }

    fn helm(&self, arguments: &str) {
        let mut helm = Command::new("helm");
        helm.args(arguments.split(' ')).current_dir(self.0.path("")).env_clear().stdout(Stdio::piped());
        Run::of(self.environment(&mut helm)).exits(0);
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(self.environment(&mut self.0.command(arguments)))
    }

    /// Pins `source` at 1.0.0, and takes it through every command.
    fn goes_through_a_release(&self, source: &str) {
        self.run(&format!("add shop {source}@1.0.0 {SWITCH}")).exits(0).says("2 kinds");
        assert!(
            self.0.read("crds/crds.toml").contains(&format!("\"{source}@1.0.0?set=crds.enabled=true&kube-version=1."))
        );
        self.run("update shop --to 3.0.0").exits(2).says("helm failed").says("3.0.0");
        self.run("update shop --to 2.0.0").exits(0).says("spec.colour: new field");
        let before = self.0.snapshot();
        fs::remove_dir_all(self.0.path("crds/shop")).unwrap();
        self.run("sync").exits(0).says("2 files fetched");
        assert!(self.0.snapshot() == before);
        self.0.run("check").exits(0);
        self.run("update shop --set crds.enabled=false").exits(2).says("no longer define Widget");
    }

    /// The part of the distribution API that pulls `charts/shop`.
    fn registry(&self) -> Server {
        let mut routes = BTreeMap::from([("/v2/".to_owned(), ("application/json", b"{}".to_vec()))]);
        for version in ["1.0.0", "2.0.0"] {
            let mut store = |folder: &str, media_type, bytes: Vec<u8>| {
                let (digest, size) = (format!("sha256:{}", Digest::of(&bytes)), bytes.len());
                routes.insert(format!("/v2/charts/shop/{folder}/{digest}"), (media_type, bytes));
                json!({ "mediaType": media_type, "digest": digest, "size": size })
            };
            let config = json!({ "apiVersion": "v2", "name": "shop", "version": version }).to_string().into();
            let config = store("blobs", "application/vnd.cncf.helm.config.v1+json", config);
            let archive = fs::read(self.0.path(&format!("site/shop-{version}.tgz"))).unwrap();
            let layer = store("blobs", "application/vnd.cncf.helm.chart.content.v1.tar+gzip", archive);
            let media_type = "application/vnd.oci.image.manifest.v1+json";
            let manifest = json!({ "schemaVersion": 2, "config": config, "layers": [layer] }).to_string().into_bytes();
            store("manifests", media_type, manifest.clone());
            routes.insert(format!("/v2/charts/shop/manifests/{version}"), (media_type, manifest));
        }
        let tags = json!({ "name": "charts/shop", "tags": ["1.0.0", "2.0.0"] }).to_string().into_bytes();
        routes.insert("/v2/charts/shop/tags/list".to_owned(), ("application/json", tags));
        Server::start(move |head, stream| match routes.get(head.split(' ').nth(1).unwrap_or_default()) {
            Some((media_type, bytes)) => {
                let headers =
                    format!("Content-Type: {media_type}\r\nDocker-Content-Digest: sha256:{}\r\n", Digest::of(bytes));
                send_file(stream, &headers, bytes);
            }
            None => send(stream, &reply("404 Not Found", "")),
        })
    }
}

#[test]
fn a_chart_from_a_repository() {
    let project = Project::new();
    let server = Server::of_folder(project.0.path(""));
    // helm would prefer a folder of the chart's name.
    project.0.write("shop/Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\n");
    project.goes_through_a_release(&format!("helm:{}", server.url("site/shop")));
}

#[test]
fn a_chart_from_a_registry() {
    let project = Project::new();
    project.goes_through_a_release(&format!("oci://{}/charts/shop", project.registry().address));
}

#[test]
fn a_folder_and_an_archive_give_the_same_files() {
    let project = Project::new();
    let url = Server::of_folder(project.0.path("site")).url("shop-1.0.0.tgz");
    project.0.write("my,values.yaml", "crds: {enabled: true}");
    for (name, chart) in [("folder", "chart"), ("archive", "site/shop-1.0.0.tgz"), ("url", &url)] {
        project.run(&format!("add {name} helm:{chart} --values my,values.yaml --kube-version 1.34.0")).exits(0);
        assert_eq!(project.0.read(&format!("crds/{name}/widget.yaml")), project.0.read("crds/folder/widget.yaml"));
    }
    assert!(
        project.0.read("crds/crds.toml").contains("\"helm:../chart?values=../my,values.yaml&kube-version=1.34.0\"")
    );
    project.run("diff crds/folder helm:chart?set=crds.enabled=true,field=shape").exits(1).says("spec.shape");
    project.0.write("my,values.yaml", "{crds: {enabled: true}, field: weight}");
    project.run("remove archive").exits(2).says("cannot be fetched again");
    project.run("update folder").exits(0).says("spec.weight: new field");
    project.run("remove folder").exits(0);
}

#[test]
fn a_range_is_pinned_as_the_release_that_it_gave() {
    let project = Project::new();
    let repository = format!("helm:{}", Server::of_folder(project.0.path("site")).url("shop"));
    // To a registry, a bare number is a tag.
    for (source, one) in [(repository, "1"), (format!("oci://{}/charts/shop", project.registry().address), "1.x")] {
        for (command, exact) in [
            (format!("add shop {source}@{one}"), "1.0.0"),
            ("update shop --to 2.x".to_owned(), "2.0.0"),
            (format!("update shop {source}@1.0.x"), "1.0.0"),
            ("update shop --to x".to_owned(), "2.0.0"),
        ] {
            project.run(&command).exits(0);
            for file in ["crds/crds.toml", "crds/crds.lock"] {
                assert!(project.0.read(file).contains(&format!("{source}@{exact}?")), "{command}");
            }
        }
        project.run("remove shop").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_helm_with_another_kubernetes_version_gives_the_same_files() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new();
    project.0.write("chart/templates/widget.yaml", crd("Widget", " {{ .Capabilities.KubeVersion.Version }}"));
    // Of two such options, the later one counts.
    let older =
        "#!/bin/sh\nPATH=${PATH#*:}\n[ $1 = template ] && shift && set -- template --kube-version=1.20.0 \"$@\"\n";
    project.0.write("older/helm", format!("{older}exec helm \"$@\"\n"));
    fs::set_permissions(project.0.path("older/helm"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.0.path("older").display(), search_path().display());
    Run::of(project.environment(&mut project.0.command("add shop helm:chart")).env("PATH", path)).exits(0);
    assert!(project.0.read("crds/crds.lock").contains("?kube-version=1.20.0\""));

    project.0.delete("crds/shop/widget.yaml");
    project.run("sync").exits(0);
    project.run("update shop").exits(0).says("0 changes");
    for (given, exact) in [("1.30", "1.30.0"), ("v1.31.2-gke.1", "1.31.2")] {
        project.run(&format!("update shop --kube-version {given}")).exits(0).says(&format!("v{exact}"));
        assert!(project.0.read("crds/crds.toml").contains(&format!("?kube-version={exact}\"")));
    }
}

#[test]
fn a_pin_that_its_chart_and_values_no_longer_give_is_the_only_copy() {
    let project = Project::new();
    let source = format!("helm:{}", Server::of_folder(project.0.path("site")).url("shop@1.0.0"));
    project.0.write("values.yaml", "crds: {enabled: true}");
    project.run(&format!("add shop {source} --values values.yaml")).exits(0);
    project.run(&format!("add plain {source}")).exits(0);
    project.0.delete("values.yaml");
    for command in ["remove shop".to_owned(), format!("update shop {source} {SWITCH},field=other")] {
        project.run(&command).exits(2).says("a file of its chart's values is gone");
    }
    project.0.write("values.yaml", "{crds: {enabled: true}, field: weight}");
    project.run("remove shop").exits(2).says("with the values that there are now");
    project.run("update shop --to 2.0.0").exits(0).says("spec.weight: new field");
    project.run("remove shop").exits(0);

    project.0.delete("site/shop-1.0.0.tgz");
    project.helm("repo index site");
    project.run("remove plain").exits(2).says("its source no longer has it");
}

#[test]
fn charts_that_an_earlier_release_pinned_open_whole_and_an_update_makes_them_exact() {
    let project = Project(released("second"));
    project.helm("package chart --destination site");
    project.helm("repo index site");
    let (before, families) = (project.0.snapshot(), ["archive", "chart", "range"]);
    families.iter().for_each(|family| project.0.delete(&format!("crds/{family}/till.yaml")));
    project.run("sync").exits(0).says("3 files fetched");
    fs::remove_dir_all(project.0.path("crds/.written")).unwrap();
    assert!(project.0.snapshot() == before);

    project.run("add chart helm:chart --set enabled=true").exits(0);
    project.run("check").exits(0);
    project.0.write("crds/crds.lock", before[&project.0.path("crds/crds.lock")].as_ref().unwrap());
    project.0.write(
        "chart/templates/till.yaml",
        project.0.read("chart/templates/till.yaml").replace("Cluster", "Namespaced"),
    );
    families.iter().for_each(|family| drop(project.run(&format!("update {family}")).exits(0)));
    let lock = project.0.read("crds/crds.lock");
    assert!(lock.contains("/shop@1.0.0?") && lock.matches("&kube-version=1.").count() == 3, "{lock}");
    project.run("check").exits(0);
}

#[test]
fn a_chart_that_gives_nothing_says_what_to_try() {
    let project = Project::new();
    project.run("add shop chart").exits(2).says("write `helm:` before");
    project.0.delete("chart/crds/gadget.yaml");
    project.run("add shop helm:chart").exits(2).says(SWITCH);
}

#[test]
fn a_repositorys_password_is_sent_but_never_stored_or_shown() {
    let project = Project::new();
    let server = Server::of_folder(project.0.path("site"));
    let add = |chart| project.run(&format!("add shop helm:http://someone:s3cr3t@{}/{chart}", server.address));
    for chart in ["shop@9.0.0", "absent/shop@1.0.0"] {
        add(chart).exits(2).never_says("s3cr3t").never_says("someone");
    }
    add("shop@1.0.0").exits(0).never_says("s3cr3t");
    assert!(server.requests()[0].contains("Basic c29tZW9uZTpzM2NyM3Q="));
    assert!(
        !project.0.read("crds/crds.lock").contains("s3cr3t") && !project.0.read("crds/crds.toml").contains("s3cr3t")
    );
    let requests = server.requests().len();
    for command in ["remove shop", "update shop", "update shop --to 2.0.0"] {
        project.run(command).exits(2).says("was not stored");
    }
    assert_eq!(server.requests().len(), requests);
    project.run(&format!("update shop helm:http://someone:s3cr3t@{}/shop@2.0.0", server.address)).exits(0);
}

#[cfg(unix)]
#[test]
fn a_cloned_project_cannot_make_helm_run_a_program() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new();
    let (plugin, trace) = ("home/.local/share/helm/plugins/mine", project.0.path("ran"));
    project.0.write(&format!("{plugin}/run"), format!("#!/bin/sh\ntouch {}\n", trace.display()));
    fs::set_permissions(project.0.path(&format!("{plugin}/run")), PermissionsExt::from_mode(0o755)).unwrap();
    let downloader = "name: mine\nversion: 1.0.0\ndownloaders: [{command: run, protocols: [mine]}]\n";
    project.0.write(&format!("{plugin}/plugin.yaml"), downloader);
    project.0.write("site/index.yaml", project.0.read("site/index.yaml").replace("- shop-1", "- mine://a/shop-1"));
    let (repository, program) = (Server::of_folder(project.0.path("site")).url(""), project.0.path(plugin).join("run"));
    for source in [
        format!("helm:{repository}shop@1.0.0"),
        "helm:../chart?values=mine://a".to_owned(),
        format!("helm:../chart?set=--post-renderer={}", program.display()),
        format!("helm:../chart?kube-version=$({})", program.display()),
        format!("helm:--post-renderer={}", program.display()),
    ] {
        project.0.write("crds/crds.toml", format!("[shop]\nsources = ['{source}']\n"));
        project.run("update shop");
        assert!(!trace.exists(), "{source}");
    }
    // Asked directly, helm does run it.
    let mut helm = Command::new("helm");
    project
        .environment(helm.env_clear())
        .args(["template", "shop", "--version=1.0.0", "--repo", &repository])
        .output()
        .unwrap();
    assert!(trace.exists());
}
