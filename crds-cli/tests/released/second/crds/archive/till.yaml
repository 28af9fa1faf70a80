apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: tills.shop.test
spec:
  group: shop.test
  names:
    kind: Till
    plural: tills
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: "on"
        type: object
    served: true
    storage: true
