apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: apps.platform.example.com
spec:
  group: platform.example.com
  scope: Namespaced
  names: { kind: App, plural: apps }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          description: A web application with a database, a certificate and a public route.
          required: [spec]
          properties:
            spec:
              type: object
              required: [image, host, port]
              properties:
                image:
                  type: string
                  description: The container image to run.
                host:
                  type: string
                  description: The name under which the application is reached.
                port:
                  type: integer
                  format: int32
                  minimum: 1
                  maximum: 65535
                  description: The port on which the container listens.
                public:
                  type: boolean
                  description: Whether it gets a route and a certificate. It does unless this is false.
                settings:
                  type: object
                  description: Environment variables that are not secret.
                  additionalProperties: { type: string }
                databaseSize:
                  type: string
                  description: How much storage the database gets. It is 1Gi if this is not set.
                tolerations:
                  type: array
                  description: Taints that both the application and its database may run on.
                  items:
                    type: object
                    properties:
                      effect: { type: string }
                      key: { type: string }
                      operator: { type: string }
                      tolerationSeconds: { type: integer }
                      value: { type: string }
                resources:
                  type: object
                  description: The CPU and memory of the application's container and of each database instance.
                  properties:
                    limits: &amounts
                      type: object
                      additionalProperties: { x-kubernetes-int-or-string: true }
                    requests: *amounts
            status:
              type: object
              properties:
                url:
                  type: string
                  description: Where the application is reached.
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: { type: string, format: date-time }
                      message: { type: string }
                      observedGeneration: { type: integer, format: int64 }
                      reason: { type: string }
                      status: { type: string, enum: ["True", "False", Unknown] }
                      type: { type: string }
