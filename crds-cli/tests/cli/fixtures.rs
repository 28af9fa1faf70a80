/// A CRD whose `spec` has this schema, given as one line of YAML.
pub fn crd_with(group: &str, kind: &str, spec: &str) -> String {
    let plural = format!("{}s", kind.to_lowercase());
    format!(
        "# The {kind} kind.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {plural}.{group}
spec:
  group: {group}
  names: {{kind: {kind}, plural: {plural}}}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {spec}
"
    )
}

/// A CRD with one string field in its `spec`.
pub fn crd(kind: &str, field: &str) -> String {
    crd_with("example.com", kind, &format!("{{type: object, properties: {{{field}: {{type: string}}}}}}"))
}

pub fn widget() -> String {
    crd("Widget", "size")
}

pub fn gadget() -> String {
    crd("Gadget", "size")
}

pub fn bundle() -> String {
    format!("apiVersion: v1\nkind: Secret\nstringData: {{password: hunter2}}\n---\n{}---\n{}", widget(), gadget())
}
