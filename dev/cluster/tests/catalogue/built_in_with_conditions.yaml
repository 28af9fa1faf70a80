# The built-in kinds that have conditions, beyond those of ../built_in.yaml.
- kind: ReplicationController
  spec: {template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: app, image: "shop:1"}]}}}
- {kind: ServiceCIDR, spec: {cidrs: [10.9.0.0/24]}}
- {kind: PriorityLevelConfiguration, spec: {type: Limited, limited: {limitResponse: {type: Reject}}}}
- {kind: FlowSchema, spec: {priorityLevelConfiguration: {name: catch-all}}}
- kind: APIService
  metadata: {name: v1.reported.example.test}
  spec: {group: reported.example.test, version: v1, groupPriorityMinimum: 1000, versionPriority: 1}
- kind: CertificateSigningRequest
  spec:
    signerName: example.test/signer
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBTy8wWEpEbW1wMzVtaFJBZG5jUwpkNGFGYkRIZGFKdUVEeVV6dURxVTE4VW5vQUF3QlFZREsyVndBMEVBc095WUdwUzlZK2RjU3RPQlQxclAzb0xuCjBzZUFtMUgrdnc5QUNtNlI0WE5mbDZLS1RTOTFpODVIOUZmQ3NwbGZycFVwMWVINkpUQXFONE0zV04rTUR3PT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
