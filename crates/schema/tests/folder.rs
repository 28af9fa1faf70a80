//! Folders as they lie in real repositories, and kinds that come twice.

use std::collections::BTreeMap;
use std::path::Path;

use crds_schema::{CrdSet, FolderError, load, load_folder};

const HEAD: &str = "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n";

fn crd(kind: &str, group: &str, scope: &str) -> String {
    let names = format!("{{kind: {kind}, plural: {}s}}", kind.to_lowercase());
    format!("{HEAD}spec:\n  group: {group}\n  scope: {scope}\n  names: {names}\n  versions: [{{name: v1}}]\n")
}

fn fragment(rest: &str) -> String {
    format!("{HEAD}metadata:\n  name: carts.shop.test\n{rest}\n")
}

/// The kinds in a folder that holds one whole definition and `other.yaml`.
fn beside_a_cart(other: &str) -> Result<Vec<String>, String> {
    let cart = crd("Cart", "shop.test", "Cluster");
    let texts = BTreeMap::from([(Path::new("other.yaml"), other), (Path::new("z/cart.yaml"), &cart)]);
    let files = load_folder(Path::new(""), texts.keys().map(Into::into).collect(), |path| Ok(texts[path].into()))
        .map_err(|FolderError { path, cause }| format!("{}: {cause}", path.display()))?;
    Ok(files.iter().flat_map(|(_, file)| file.crds()).map(|crd| crd.kind().to_owned()).collect())
}

#[test]
fn patches_that_leave_the_types_alone_are_skipped() {
    for patch in [
        fragment("  annotations: {cert-manager.io/inject-ca-from: $(NAMESPACE)/$(NAME)}"),
        fragment("spec:\n  preserveUnknownFields: false\n  conversion: {strategy: Webhook}"),
        fragment("spec: {group: shop.test, scope: Cluster, names: {kind: Cart, shortNames: [c]}}"),
        fragment("spec: {conversion: {strategy: None}}").replace("carts.", "removed-long-ago."),
        format!("{HEAD}spec: {{group: '', names: {{kind: '', plural: ''}}, scope: '', versions: null}}"),
        "- {op: add, path: /metadata/labels/team, value: shop}\n- {op: test, path: /spec/versions/0/name}".into(),
        "- {op: add, path: /spec/versions/0/additionalPrinterColumns/-, value: {}}".into(),
        "resources: [z/cart.yaml]\npatches:\n- path: patches/a.yaml\npatchesStrategicMerge: [patches/b.yaml]".into(),
        "patches:\n- target: {kind: APIService}\n  patch: '[{op: add, path: /spec/group, value: a}]'".into(),
        "nameReference:\n- kind: Service\n  fieldSpecs: [{kind: CustomResourceDefinition, path: spec/conversion}]"
            .into(),
    ] {
        assert_eq!(beside_a_cart(&patch), Ok(vec!["Cart".to_owned()]), "{patch}");
    }
}

#[test]
fn patches_that_change_the_types_ask_for_kustomize() {
    let versions = fragment("spec: {versions: [{name: v1, schema: {openAPIV3Schema: {required: [spec]}}}]}");
    for patch in [
        format!("kind: Kustomization\npatchesStrategicMerge:\n- {versions:?}"),
        versions,
        fragment("spec: {scope: Namespaced}"),
        fragment("spec: {names: {kind: Trolley}}"),
        fragment("spec: {validation: {openAPIV3Schema: {}}}"),
        fragment("spec: {subresources: {status: {}}}"),
        fragment("$patch: delete"),
        "- {op: remove, path: /spec/versions/0/schema/openAPIV3Schema/properties/spec}".into(),
        "patches:\n- target: {kind: CustomResourceDefinition}\n  patch: '[{op: remove, path: /spec/versions/1}]'"
            .into(),
    ] {
        let error = beside_a_cart(&patch).unwrap_err();
        assert!(error.starts_with("other.yaml: line 1: ") && error.contains("`kustomize build`"), "{patch}: {error}");
    }
}

#[test]
fn a_definition_that_lacks_a_part_is_not_taken_for_a_patch() {
    let groupless = crd("Till", "shop.test", "Cluster").replace("  group: shop.test\n", "");
    assert!(beside_a_cart(&groupless).unwrap_err().contains("`spec.group` must be"));
}

#[test]
fn a_template_is_an_error_only_if_it_holds_a_definition() {
    for template in [
        "{{- if .Values.account }}\nkind: ServiceAccount\n{{- end }}",
        "kind: Policy\nmetadata:\n  name: {{ .Release.Name }}\nspec:\n  match:\n    kind: CustomResourceDefinition",
        "kind: Role\nmetadata:\n  name: shop-{{ include \"name\" . }}: {{ end }}",
    ] {
        assert_eq!(beside_a_cart(template), Ok(vec!["Cart".to_owned()]), "{template}");
    }
    let till = crd("Till", "shop.test", "Cluster");
    let error = beside_a_cart(&format!("{{{{- if .Values.crds }}}}\n{till}{{{{- end }}}}")).unwrap_err();
    assert!(error.starts_with("other.yaml: line 1: this is an unrendered Helm template"), "{error}");
    assert!(beside_a_cart(&format!("{till}   oops: [")).unwrap_err().contains("invalid YAML"));
}

fn set(files: &[(&str, String)]) -> CrdSet {
    files.iter().map(|(name, text)| (load(text).unwrap().remove(0), name.to_string())).collect()
}

fn select(set: &CrdSet, names: &[&str]) -> Result<Vec<String>, String> {
    let names: Vec<_> = names.iter().map(|name| name.to_string()).collect();
    let selected = set.clone().select((!names.is_empty()).then_some(&names)).map_err(|error| error.to_string())?;
    Ok(selected.into_iter().map(|member| member.origin).collect())
}

#[test]
fn a_kind_twice_is_one_kind_if_only_the_metadata_differs() {
    let cart = crd("Cart", "shop.test", "Cluster");
    let annotated = format!("{cart}metadata: {{annotations: {{channel: experimental}}}}");
    assert_eq!(select(&set(&[("a", cart), ("b", annotated)]), &[]).unwrap(), ["a"]);
}

#[test]
fn a_conflict_is_an_error_only_when_its_kind_is_needed() {
    let cart = |scope| crd("Cart", "shop.test", scope);
    let set = set(&[("a", cart("Cluster")), ("b", cart("Namespaced")), ("c", crd("Till", "shop.test", "Cluster"))]);
    assert_eq!(select(&set, &["Till"]).unwrap(), ["c"]);
    assert_eq!(
        select(&set, &[]).unwrap_err(),
        "a and b: there are two different definitions of `Cart`; keep one of them"
    );
    assert!(set.get("shop.test", "Cart").is_err());
}

#[test]
fn a_group_picks_one_of_two_kinds_of_one_name() {
    let set = set(&[("new", crd("Route", "shop.test", "Cluster")), ("old", crd("Route", "legacy.test", "Cluster"))]);
    assert_eq!(select(&set, &["Route.shop.test"]).unwrap(), ["new"]);
    assert_eq!(select(&set, &["Route"]).unwrap(), ["old", "new"]);
    assert_eq!(
        select(&set, &["Route.shop"]).unwrap_err(),
        "there is no kind \"Route.shop\"; the kinds are `Route.legacy.test`, `Route.shop.test`"
    );
}
