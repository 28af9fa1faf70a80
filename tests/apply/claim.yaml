# As much of a ResourceClaim as its list with an optional key needs.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: resourceclaims.resource.k8s.io }
spec:
  group: resource.k8s.io
  scope: Namespaced
  names: { kind: ResourceClaim, plural: resourceclaims }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status:
              type: object
              properties:
                devices:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [driver, device, pool, shareID]
                  items:
                    type: object
                    required: [device, driver, pool]
                    properties: { device: &text { type: string }, driver: *text, pool: *text, shareID: *text }
