apiVersion: v1
kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: rugs.a.test}
  spec:
    group: a.test
    scope: Cluster
    names: {kind: Rug, plural: rugs}
    versions:
    - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
  status: {storedVersions: [v1]}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: rugs.b.test}
  spec:
    group: b.test
    scope: Cluster
    names: {kind: Rug, plural: rugs}
    versions:
    - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
  status: {storedVersions: [v1]}
