{{- if .Values.enabled }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tills.shop.test}
spec:
  group: shop.test
  scope: Cluster
  names: {kind: Till, plural: tills}
  versions:
  - {name: v1, served: yes, storage: true, schema: {openAPIV3Schema: {type: object, description: "on"}}}
{{- end }}
