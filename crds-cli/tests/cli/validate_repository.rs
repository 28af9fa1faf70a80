//! `validate` on folders that hold more than manifests.

use serde_json::json;

use crate::validate::{crd, pinned, pool};

#[test]
fn the_files_of_other_tools_are_skipped() {
    let sandbox = pinned();
    sandbox.write("deploy/pool.yaml", pool(""));
    sandbox.write("deploy/kustomization.yaml", "resources: [pool.yaml]\n");
    sandbox.write("deploy/a/kustomization.yml", "kind: Kustomization\n");
    sandbox.write("deploy/b/kustomization.yaml", "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n");
    sandbox.write("deploy/chart/Chart.yaml", "apiVersion: v2\nname: a\n");
    sandbox.write("deploy/chart/values-prod.yaml", "kind: Deployment\nreplicas: 1\n");
    sandbox.write("deploy/chart/values.schema.json", "{\"type\": \"object\"}");
    sandbox.write("deploy/chart/templates/a.yaml", "{{ if .Values.a }}\nkind: Pool\n{{ end }}\n");
    let run = sandbox.run("validate deploy --strict").exits(0).says("1 object: 1 valid");
    run.says("Skipped 6 files with the settings of other tools").says("Skipped 1 file with Helm templates");
    sandbox.run("validate deploy/kustomization.yaml deploy/pool.yaml").exits(0);
    sandbox.run("validate deploy/chart").exits(2).says("helm template").says("found no objects");
}

#[test]
fn a_files_name_hides_no_object() {
    let sandbox = pinned();
    sandbox.write("chart/Chart.yaml", "apiVersion: v2\nname: a\n");
    sandbox.write("chart/kustomization.yaml", pool("  size: 10"));
    sandbox.write("chart/templates/plain.yaml", pool("  size: 10"));
    sandbox.write("chart/values.yaml", pool("").replace("apiVersion", "apiversion"));
    sandbox.write("chart/other/templates/a.yaml", "a: {{ b }\n");
    sandbox.run("validate chart").exits(1).says("0 valid, 4 problems");
}

#[test]
fn a_tools_name_hides_nothing_that_stands_beside_an_object_or_resembles_one() {
    let (sandbox, whole) = (pinned(), pool("  size: 1"));
    for text in [
        format!("{whole}---\nreplicas: 1\n"),
        format!("apiVersion: v1\ndata: {{a: b}}\n---\n{whole}"),
        format!("{whole}---\n- {{op: remove, path: /spec}}\n"),
        "metadata: {name: a}\nspec: {}\n".to_owned(),
        "apiVersion: apps/v1\nspec: {}\n".to_owned(),
        "apiVersion: v1\nKind: Service\n".to_owned(),
    ] {
        sandbox.write("deploy/docker-registry.yaml", text);
        sandbox.run("validate deploy").exits(1).says("kind: required").never_says("Skipped");
    }
}

#[test]
fn a_bundle_of_the_operator_lifecycle_manager_passes() {
    let sandbox = pinned();
    sandbox.write("olm/bundle/manifests/pool.yaml", crd(9));
    for (file, text) in [
        ("bundle/metadata/annotations.yaml", "annotations: {operators.operatorframework.io.bundle.package.v1: pools}"),
        ("bundle/metadata/dependencies.yaml", "dependencies: [{type: olm.package, value: {packageName: doors}}]"),
        ("bundle/metadata/properties.yaml", "properties: [{type: olm.maxOpenShiftVersion, value: '4.18'}]"),
        ("catalog/index.yaml", "schema: olm.package\nname: pools\n---\nschema: olm.channel\nname: stable"),
        ("pools.package.yaml", "packageName: pools\nchannels: []"),
        ("ci.yaml", "updateGraph: semver-mode"),
    ] {
        sandbox.write(&format!("olm/{file}"), text);
    }
    sandbox.run("validate olm").exits(0).says("Skipped 6 files").says("1 object: 1 valid");
    sandbox.write("olm/bundle/metadata/pool.yaml", pool("  size: 10"));
    sandbox.run("validate olm").exits(1).says("1 problem");
}

#[test]
fn what_git_ignores_is_read_only_if_it_is_named() {
    let sandbox = pinned();
    sandbox.write("repo/.gitignore", "/target\n*.local.yaml\nout/*\n");
    sandbox.write("repo/deploy/pool.yaml", pool(""));
    let ignored = ["repo/deploy/mine.local.yaml", "repo/out/pool.yaml", "repo/target/debug/pool.yaml"];
    ignored.iter().for_each(|file| sandbox.write(file, pool("  size: 10")));
    // This one is above the repository.
    sandbox.write(".gitignore", "*.yaml\n");
    let report = sandbox.run("validate repo --format json").exits(0).says("3 paths that git ignores").json();
    assert_eq!(report["skippedFiles"], json!([ignored[0], ignored[1], "repo/target"]));

    sandbox.write("repo/.git/info/exclude", "notes.json\n");
    sandbox.write("repo/deploy/notes.json", "{}");
    for folder in ["repo", "./repo/", "repo/deploy", "repo/target/../deploy"] {
        sandbox.run(&format!("validate {folder}")).exits(0).says("1 object: 1 valid");
    }
    for named in [ignored[0], "repo/out", "repo/target"] {
        sandbox.run(&format!("validate {named}")).exits(1).says("spec.size");
    }
}

#[test]
fn what_kustomize_reads_as_patches_or_data_is_skipped() {
    let sandbox = pinned();
    let kustomization = "resources: [pool.yaml, patches/whole.yaml]
patches: [{path: ./size.yaml}]
patchesStrategicMerge: [more/size.yaml]
configMapGenerator: [{name: a, files: [app=app.json]}]
";
    sandbox.write("prod/kustomization.yaml", kustomization);
    for file in ["pool", "patches/whole", "size", "more/size", "patches/unused"] {
        sandbox.write(&format!("prod/{file}.yaml"), pool("  size: 10"));
    }
    sandbox.write("prod/app.json", "{\"port\": 80}");
    sandbox.write("prod/unused.yaml", "- {op: remove, path: /spec/size}\n");
    let report = sandbox.run("validate prod --format json").exits(1).json();
    let skipped =
        ["kustomization.yaml", "app.json", "more/size.yaml", "patches/unused.yaml", "size.yaml", "unused.yaml"];
    assert_eq!(report["skippedFiles"], json!(skipped.map(|file| format!("prod/{file}"))));
    assert_eq!(report["invalid"], 2);
    sandbox.run("validate prod/more/size.yaml prod/pool.yaml").exits(1).says("1 object: 0 valid");
}

#[test]
fn files_and_folders_can_be_excluded() {
    let sandbox = pinned();
    sandbox.write("all/good.yaml", pool(""));
    sandbox.write("all/a/testdata/deep/bad.yaml", "a: [\n");
    for glob in ["testdata", "testdata/", "bad.*", "./all/a", "all/*/testdata/**", "**/deep/*.yaml", "{a,b}"] {
        sandbox.run(&format!("validate all --exclude {glob}")).exits(0).says("1 object");
        sandbox.run(&format!("validate ./all/good.yaml ./all/a/testdata/deep/bad.yaml --exclude {glob}")).exits(0);
    }
    for glob in ["test", "all/bad.yaml", "a/*.yaml"] {
        sandbox.run(&format!("validate all --exclude {glob}")).exits(1);
    }
    sandbox.run("validate all --exclude [a").exits(2).says("'[a' for '--exclude").says("unclosed character class");
}
