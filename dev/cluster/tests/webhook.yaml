apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sofas.webhook.example.test}
spec:
  group: webhook.example.test
  names: {kind: Sofa, plural: sofas}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [size]
              properties:
                size: {type: integer}
                color: {type: string}
    - name: v2
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [seats]
              properties:
                seats: {type: integer}
                color: {type: string}
