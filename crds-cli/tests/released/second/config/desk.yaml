apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: desks.shop.test}
spec:
  group: shop.test
  scope: Cluster
  names: {kind: Desk, plural: desks}
  versions:
  - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
