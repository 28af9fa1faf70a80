//! `validate` on folders that hold more than manifests.

use serde_json::json;

use crate::validate::{pinned, pool};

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
    sandbox.run("validate all --exclude [a").exits(2).says("--exclude [a: unclosed character class");
}
