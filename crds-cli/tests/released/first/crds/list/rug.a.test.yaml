apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rugs.a.test
spec:
  group: a.test
  names:
    kind: Rug
    plural: rugs
  scope: Cluster
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: "on"
        type: object
    served: true
    storage: true
