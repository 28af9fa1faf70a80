apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: vases.shop.test}
spec:
  group: shop.test
  scope: Cluster
  names: {kind: Vase, plural: vases}
  versions:
  - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
