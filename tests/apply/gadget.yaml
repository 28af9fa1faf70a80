# One field for each way in which server-side apply merges a value.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gadgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Gadget, plural: gadgets, shortNames: [gad] }
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: { type: integer, format: int32, default: 1 }
                ratio: { type: number }
                surge: { x-kubernetes-int-or-string: true }
                note: { type: string, nullable: true }
                mode: { type: string, enum: [Fast, Safe] }
                args: { type: array, items: { type: string } }
                tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
                codes: { type: array, x-kubernetes-list-type: set, items: { type: integer } }
                limits: { type: object, additionalProperties: { type: string, nullable: true } }
                selector: { type: object, x-kubernetes-map-type: atomic, additionalProperties: { type: string } }
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [protocol, port]
                  items:
                    type: object
                    required: [port]
                    properties:
                      port: { type: integer }
                      protocol: { type: string, default: TCP }
                      name: { type: string }
                zones:
                  type: object
                  additionalProperties:
                    type: object
                    properties:
                      weight: { type: integer }
                options:
                  type: object
                  properties:
                    retries: { type: integer, default: 3 }
                    verbose: { type: boolean }
                config: { x-kubernetes-preserve-unknown-fields: true }
                open:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    known: { type: string }
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                phase: { type: string }
                since: { type: string, format: date-time }
