//! Charts from a repository, a registry and the disk.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Stdio};

use crds_pins::Digest;
use serde_json::json;

use crate::fixtures::{crd, gadget};
use crate::sandbox::{Run, Sandbox};
use crate::search_path;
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
        assert!(self.0.read("crds/crds.toml").contains(&format!("\"{source}@1.0.0?set=crds.enabled=true\"")));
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
