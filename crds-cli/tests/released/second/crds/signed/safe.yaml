apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: safes.shop.test}
spec:
  group: shop.test
  scope: Cluster
  names: {kind: Safe, plural: safes}
  versions:
  - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
