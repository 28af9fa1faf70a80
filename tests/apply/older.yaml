# An earlier release of gadget.yaml: it lacks most fields, its ports are an atomic list, and its status
# is an ordinary field.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gadgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Gadget, plural: gadgets }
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
              properties:
                ports:
                  type: array
                  items:
                    type: object
                    required: [port, protocol]
                    properties:
                      port: { type: integer }
                      protocol: { type: string }
            status:
              type: object
              properties:
                phase: { type: string }
