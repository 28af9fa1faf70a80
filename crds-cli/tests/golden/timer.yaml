apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: timers.example.com
spec:
  group: example.com
  names: {kind: Timer, plural: timers}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A Timer calls a URL again and again.
          required: [spec]
          properties:
            spec:
              type: object
              required: [url]
              properties:
                url:
                  type: string
                  description: The address to call. It must answer within a minute.
                  pattern: ^https://
                method:
                  type: string
                  enum: [GET, POST]
                  default: GET
                interval:
                  type: object
                  description: The time between two calls.
                  properties:
                    seconds: {type: integer, format: int32, minimum: 1}
                timeout:
                  type: object
                  properties:
                    seconds: {type: integer, format: int32, minimum: 1}
