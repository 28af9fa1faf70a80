---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: greenhouses.example.com
spec:
  group: example.com
  names:
    kind: Greenhouse
    plural: greenhouses
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          description: A greenhouse whose climate the operator keeps.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [crop]
              properties:
                crop:
                  description: What grows in it.
                  type: string
                celsius:
                  description: The temperature to keep.
                  type: integer
                  format: int32
                watering:
                  description: How the plants get water.
                  type: string
                  enum: [Drip, Mist]
